"""Names for tests that a harness does not name apart."""

from collections import defaultdict


class TaskNames:
    """Tests that share a label but differ in content get “#2”, “#3” and so on. Repeats share a name."""

    def __init__(self) -> None:
        self._contents: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def of(self, label: str, content: object) -> str:
        known = self._contents[label]
        place = known.setdefault(hash(repr(content)), len(known) + 1)
        return label if place == 1 else f"{label} #{place}"
