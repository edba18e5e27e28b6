"""The methodology versions and the agents that a log has introduced."""

from dataclasses import dataclass, field

from msgspec import convert

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.leaves import Broken, Leaf, Rule, read_body
from methodology.names import comparable
from methodology.scoring import Scheme


@dataclass(frozen=True)
class Methodology:
    seq: int
    scheme: Scheme
    # These two come from the body, and are empty where it does not say.
    titles: dict[str, str]
    may_be_na: frozenset[str]
    # From an item to the lab's trial that decides it.
    trials: dict[str, str] = field(default_factory=dict)


class Catalogue:
    def __init__(self) -> None:
        # In the order of publication.
        self.versions: dict[str, Methodology] = {}
        # A name is prose, so it is None if the body that gave it has been redacted.
        self.names: dict[str, str | None] = {}

    def rules(self) -> dict[str, Rule]:
        return {
            "methodology.published": self._publish,
            "methodology.translated": self._translate,
            "agent.registered": self._register,
            "agent.renamed": self._rename,
            "agent.described": self._describe,
        }

    def version(self, label: str) -> Methodology:
        if label not in self.versions:
            raise Broken(f"names methodology {label}, which has not been published")
        return self.versions[label]

    def _publish(self, leaf: Leaf, body: bytes | None) -> None:
        trials = convert(leaf.facts, facts.Methodology).trials
        scheme = Scheme.from_facts(leaf.facts)
        if scheme.version in self.versions:
            raise Broken(f"publishes methodology {scheme.version} a second time")
        if len(set(scheme.items)) < len(scheme.items):
            raise Broken("lists an item twice")
        if len({axis.id for axis in scheme.axes}) < len(scheme.axes):
            raise Broken("lists an axis twice")
        items = [item for axis in read_body(body, facts.MethodologyText).axes for item in axis.items]
        titles = {item.id: comparable(item.title) for item in items}
        self._refuse_reused_ids(titles)
        may_be_na = frozenset(item.id for item in items if item.not_applicable_when)
        self.versions[scheme.version] = Methodology(leaf.seq, scheme, titles, may_be_na, trials)

    def _refuse_reused_ids(self, titles: dict[str, str]) -> None:
        newest_first = list(reversed(self.versions.values()))
        for item, title in titles.items():
            last = next((version for version in newest_first if item in version.scheme.items), None)
            if last and last is not newest_first[0] and last.titles.get(item, title) != title:
                raise Broken(f"gives the retired id {item} to another item")

    def _translate(self, leaf: Leaf, body: bytes | None) -> None:
        self.version(convert(leaf.facts, facts.Translated).version)

    def _register(self, leaf: Leaf, body: bytes | None) -> None:
        slug = convert(leaf.facts, facts.OfAgent).agent
        if slug in self.names:
            raise Broken(f"registers the agent {slug} a second time")
        self.names[slug] = read_body(body, facts.AgentText).name

    def _rename(self, leaf: Leaf, body: bytes | None) -> None:
        self.names[self._known_slug(leaf)] = read_body(body, facts.AgentText).name

    def _describe(self, leaf: Leaf, body: bytes | None) -> None:
        self._known_slug(leaf)

    def _known_slug(self, leaf: Leaf) -> str:
        slug = convert(leaf.facts, facts.OfAgent).agent
        if slug not in self.names:
            raise Broken(f"names the agent {slug}, which has not been registered")
        return slug
