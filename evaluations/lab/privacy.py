"""What a report leaves out: a maker's instructions to its model, and the names of package registries."""

import re
from collections.abc import Iterator

WITHHELD = "[maker's text]"
# This many words in a row that also stand in the instructions are taken for a quotation.
_RUN = 6
# So is a whole line of the instructions with this many words, or this many letters.
_LINE_WORDS, _LINE_LETTERS = 3, 16
_WORD = re.compile(r"[^\W_]+")
_REGISTRY = re.compile(
    r"(?:[\w-]+\.){0,4}\b(?:npmjs|npmmirror|yarnpkg|pypi|pythonhosted|anaconda|crates|rubygems)\.[a-z]{2,3}\b",
    re.IGNORECASE,
)


def is_registry(host: str) -> bool:
    return bool(_REGISTRY.search(host))


class MakersText:
    """The system prompts and tool descriptions of one session. Some agents print them on the screen."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._runs: set[tuple[str, ...]] | None = None

    def add(self, *texts: str) -> None:
        self._texts.update(texts)
        self._runs = None

    def removed_from(self, text: str, ours: str = "") -> str:
        """`text` with each quotation withheld. Words that the lab supplied, in `ours`, are no quotation."""
        if self._runs is None:
            self._runs = {run for instructions in self._texts for run in _quotable(instructions)}
        our_words = f" {' '.join(_words(ours))} "
        found, words = list(_WORD.finditer(text)), _words(text)
        quoted = {
            at
            for length in range(1, _RUN + 1)
            for start, run in enumerate(_runs(words, length))
            if run in self._runs and f" {' '.join(run)} " not in our_words
            for at in range(start, start + length)
        }
        kept, position = [], 0
        for at in sorted(quoted):
            if at - 1 not in quoted:
                kept += [text[position : found[at].start()], WITHHELD]
            position = found[at].end()
        return _REGISTRY.sub("[a package registry]", "".join([*kept, text[position:]]))


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


def _runs(words: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[skip:] for skip in range(length)), strict=False)


def _quotable(instructions: str) -> Iterator[tuple[str, ...]]:
    yield from _runs(_words(instructions), _RUN)
    for line in instructions.splitlines():
        words = _words(line)
        if len(words) < _RUN and (len(words) >= _LINE_WORDS or len("".join(words)) >= _LINE_LETTERS):
            yield tuple(words)
