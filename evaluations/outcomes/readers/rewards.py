"""Turns a harness's scores into verdicts. Without a threshold, only the full reward of 1 is a pass."""

import math
from collections.abc import Mapping

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers import spellings
from evaluations.outcomes.readers.fields import BAD_VERDICT, OTHER_SCALE, Fields
from evaluations.outcomes.readers.notes import Notes
from evaluations.outcomes.readers.totals import UNFINISHED as UNFINISHED
from evaluations.outcomes.readers.totals import warn_if_unfinished as warn_if_unfinished

# tau-bench's own tolerance.
FULL_REWARD = 1 - 1e-6
# Parts of a score's path that only say where a harness keeps scores, and so may be left out.
WRAPPERS = {"verifier_result", "rewards", "reward_info", "scores", "value", "namedscores", "metricsdata"}
MAX_NAMES = 50

PARTIAL_CREDIT = gettext_noop(
    "Attempts with partial credit, counted as not passed: %(count)s (first: %(value)s)."
)
GIVE_THRESHOLD = gettext_noop("Only a score of 1 is a pass. --threshold names a lower one.")
NEGATIVE = gettext_noop(
    "Scores below 0, counted as not passed: %(count)s (first: %(value)s). --threshold names the least "
    "score that passes."
)
SEVERAL_SCORES = gettext_noop(
    "%(file)s has several scores: %(names)s. Name the one that decides with --passed-field."
)
NO_SUCH_SCORE = gettext_noop(
    "%(file)s has no score called %(name)s. --passed-field can name one of: %(names)s."
)


def verdict(reward: float | None, number: int, notes: Notes, threshold: float | None = None) -> bool | None:
    if reward is None or not math.isfinite(reward):
        return None
    if threshold is not None:
        return reward >= threshold
    if reward > 2 - FULL_REWARD:
        notes.refuse(BadInput(OTHER_SCALE, file=notes.file, value=f"{reward:g}", line=number))
    elif reward < 0:
        notes.tally(NEGATIVE, number, reward)
    elif 0 < reward < FULL_REWARD:
        notes.tally(PARTIAL_CREDIT, number, reward)
        notes.tally(GIVE_THRESHOLD, number)
    return reward >= FULL_REWARD


class Scores:
    """Gives each entry of one file its verdict, from the score that the user named or the `usual` one.

    With neither, the file must have only one score. `finish` refuses the file if the choice was unclear.
    """

    def __init__(self, fields: Fields, usual: str = "") -> None:
        self._notes, self._selection, self._usual = fields.notes, fields.selection, usual
        self._wanted = _parts(fields.selection.passed_field)
        self._seen: dict[str, None] = {}
        self._used: dict[str, None] = {}
        self._fields = fields

    def verdict(self, scores: Mapping[str, object], number: int) -> bool | None:
        names = self._candidates(scores)
        if len(self._seen) < MAX_NAMES:
            self._seen.update(dict.fromkeys(scores))
        if len(self._used) < MAX_NAMES:
            self._used.update(dict.fromkeys(names))
        return self.of_value(scores[names[0]], number) if len(names) == 1 else None

    def _candidates(self, scores: Mapping[str, object]) -> list[str]:
        if not self._selection.passed_field:
            return [self._usual] if self._usual in scores else list(scores)
        wanted, size = self._wanted, len(self._wanted)
        paths = {name: _parts(name) for name in scores}
        exact = [name for name, path in paths.items() if path == wanted]
        return exact or [name for name, path in paths.items() if wanted in (path[:size], path[-size:])]

    def of_value(self, value: object, number: int, *, among_others: str = "") -> bool | None:
        """One score's verdict. `among_others` names a score that is one of several.

        Such a score may be on another scale without refusing the file, unless a 1 on it would pass.
        """
        if isinstance(value, bool) or value is None:
            return value
        try:
            score, threshold = spellings.score(value), self._selection.threshold
            if among_others and threshold is None:
                self._fields.check_scale(score, number, among_others)
                if score > 1:
                    return None
            return verdict(score, number, self._notes, threshold)
        except ValueError:
            pass
        try:
            return spellings.yes_or_no(value)
        except ValueError:
            self._notes.tally(BAD_VERDICT, number, value)
            return None

    def finish(self) -> None:
        file, wanted = self._notes.file, self._selection.passed_field
        if len(self._used) > 1:
            raise BadInput(SEVERAL_SCORES, file=file, names=spellings.text(", ".join(self._used)))
        if wanted and not self._used:
            names = spellings.text(", ".join(self._seen)) or "–"
            raise BadInput(NO_SUCH_SCORE, file=file, name=wanted, names=names)


def _parts(path: str) -> list[str]:
    parts = spellings.word(path).split(".")
    return [part for part in parts if part not in WRAPPERS] or parts[-1:]
