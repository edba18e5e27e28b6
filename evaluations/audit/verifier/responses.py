"""What readers and makers say of a published evaluation: challenges and statements."""

from msgspec import convert

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.history import Dossier, History
from evaluations.audit.verifier.leaves import Broken, Leaf, Rule


class Responses:
    def __init__(self, history: History) -> None:
        self._history = history
        self.challenges: dict[int, facts.Challenged] = {}
        self.waiting: set[int] = set()

    def rules(self) -> dict[str, Rule]:
        return {
            "challenge.received": self._receive,
            "challenge.declined": self._decide,
            "challenge.upheld": self._uphold,
            "statement.published": self._state,
        }

    def _subject(self, named: facts.OfEvaluation) -> Dossier:
        dossier = self._history.published(named.evaluation)
        dossier.require_agent(named.agent)
        return dossier

    def _state(self, leaf: Leaf, body: bytes | None) -> None:
        self._subject(convert(leaf.facts, facts.OfEvaluation))

    def _receive(self, leaf: Leaf, body: bytes | None) -> None:
        received = convert(leaf.facts, facts.Challenged)
        dossier = self._subject(received)
        if dossier.withdrawn or received.item not in dossier.scheme.items:
            raise Broken(
                f"challenges {received.item}, for which evaluation {dossier.id} has no answer in force"
            )
        if received.challenge in self.challenges:
            raise Broken(f"receives challenge {received.challenge} a second time")
        self.challenges[received.challenge] = received
        self.waiting.add(received.challenge)

    def _decide(self, leaf: Leaf, body: bytes | None) -> None:
        decided = convert(leaf.facts, facts.Challenged)
        if decided.challenge not in self.waiting or self.challenges[decided.challenge] != decided:
            raise Broken(f"rules on challenge {decided.challenge}, and no such challenge is waiting")
        self.waiting.remove(decided.challenge)

    def _uphold(self, leaf: Leaf, body: bytes | None) -> None:
        self._decide(leaf, body)
        dossier = self._history.published(leaf.facts["evaluation"])
        corrections = [revision.seq for revision in dossier.revisions[1:]]
        if not (dossier.withdrawn or leaf.facts.get("correction") in corrections):
            raise Broken("upholds a challenge, but no correction or withdrawal has mended it")
