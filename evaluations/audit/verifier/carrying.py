"""Answers that were carried over: each must be its source's, and must name its real last check."""

import datetime
from array import array
from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.catalogue import Methodology
from evaluations.audit.verifier.leaves import Broken
from evaluations.audit.verifier.trials import ANSWER_OF

if TYPE_CHECKING:
    from evaluations.audit.verifier.history import Dossier, History

MODEL_LABELLED = "model-labelled"
# In place of an entry that only a redacted body named.
UNKNOWN = -1


class Origin(NamedTuple):
    """Where and when an answer was last checked, and the verdict that gave it, if it was tried."""

    evaluation: int
    date: datetime.date
    verdict: str


class Carried(NamedTuple):
    source: int
    origin: Origin
    entry: int


class Carrying:
    def __init__(self, history: "History") -> None:
        self._history = history
        # By evaluation and item.
        self.carried: dict[int, dict[str, Carried]] = {}
        # By evaluation: the entry of each answer, in the checklist's order.
        self._entries: dict[int, array[int]] = {}

    def publish(
        self, published: facts.Published, methodology: Methodology, text: facts.EvaluationText
    ) -> None:
        cited: Mapping[str, int] = text.checks
        if published.carried or published.carried_from is not None:
            carried = self.carried[published.evaluation] = self._checked(published, methodology, text)
            cited = {**cited, **{item: each.entry for item, each in carried.items()}}
        entries = [cited.get(item, UNKNOWN) for item in methodology.scheme.items]
        self._entries[published.evaluation] = array("q", entries)

    def oldest_check(self, dossier: "Dossier", as_of: datetime.date) -> str | None:
        """The oldest last check among its carried answers that no correction had changed by then."""
        if not (carried := self.carried.get(dossier.id)):
            return None
        stages = [dossier.scheme.unpack(each.marks) for each in dossier.revisions if each.date <= as_of]
        kept = (each for item, each in carried.items() if len({stage[item] for stage in stages}) == 1)
        return min((each.origin.date.isoformat() for each in kept), default=None)

    def _standing(self, evaluation: int | None) -> "Dossier":
        dossier = self._history.dossiers.get(evaluation or 0)
        if dossier is None or not dossier.revisions or dossier.withdrawn:
            raise Broken(
                f"carries answers over from evaluation {evaluation}, which is unpublished or withdrawn"
            )
        return dossier

    def _checked(
        self, published: facts.Published, methodology: Methodology, text: facts.EvaluationText
    ) -> dict[str, Carried]:
        source = self._standing(published.carried_from)
        if source.agent != published.agent:
            raise Broken(f"carries answers over from evaluation {source.id}, which is of {source.agent}")
        stages = [source.scheme.unpack(revision.marks) for revision in source.revisions]
        found: dict[str, Carried] = {}
        for group in published.carried:
            self._standing(group.evaluation)
            if published.date < max(group.date, source.revisions[0].date):
                raise Broken("carries over answers that are dated later than it is")
            if stray := group.verdicts.keys() - group.checks.keys():
                raise Broken(f"carries over a verdict on {min(stray)}, and not its answer")
            for item, entry in group.checks.items():
                if item in found or item in published.verdicts or item in text.checks:
                    raise Broken(f"carries {item} over, and also gives it other grounds")
                stated = Origin(group.evaluation, group.date, group.verdicts.get(item, ""))
                self._require_same(published, item, entry, source, stages[-1])
                if stated != (due := self._origin(source, stages, item)):
                    raise Broken(
                        f"misstates the last check of {item}: it was in evaluation {due.evaluation}, "
                        f"on {due.date}, with the verdict {due.verdict or 'none'}"
                    )
                assert source.methodology
                if stated.verdict and methodology.trials.get(item) != source.methodology.trials.get(item):
                    raise Broken(f"carries over a verdict on {item}, whose trial is now another")
                loses_label = source.provenance == MODEL_LABELLED and text.provenance not in (
                    None,
                    MODEL_LABELLED,
                )
                if loses_label and not stated.verdict:
                    raise Broken(f"carries {item} over from a model's answers, and is not {MODEL_LABELLED}")
                found[item] = Carried(source.id, stated, entry)
        return found

    def _require_same(
        self, published: facts.Published, item: str, entry: int, source: "Dossier", answers: Mapping[str, str]
    ) -> None:
        theirs = answers.get(item), item in source.revisions[-1].close_calls
        if item not in answers or (published.answers.get(item), item in published.close_calls) != theirs:
            raise Broken(f"carries {item} over from evaluation {source.id}, which answers otherwise")
        first = self._entries[source.id][source.scheme.items.index(item)]
        if first != UNKNOWN and entry not in (first, *(revision.seq for revision in source.revisions[1:])):
            raise Broken(f"rests {item} on entry {entry}, on which evaluation {source.id} does not rest it")

    def _origin(self, source: "Dossier", stages: list[dict[str, str]], item: str) -> Origin:
        """The last check of an answer in force. `stages` are the source's answers after each revision."""
        verdict = self._history.trials.verdicts_of(source.id).get(item, "")
        if ANSWER_OF.get(verdict) == stages[-1][item]:
            return Origin(source.id, source.revisions[0].date, verdict)
        steps = zip(source.revisions[1:], pairwise(stages), strict=True)
        if changes := [revision.date for revision, (old, new) in steps if old[item] != new[item]]:
            return Origin(source.id, changes[-1], "")
        if carried := self.carried.get(source.id, {}).get(item):
            return carried.origin
        return Origin(source.id, source.revisions[0].date, "")
