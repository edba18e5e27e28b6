"""An agent's dated scores, each with the cause of its move."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from evaluations.charts import Chart, Marker, Scale, Series
from evaluations.latest import latest_of
from evaluations.models import Score, Withdrawal
from evaluations.standings import ranking
from methodology.models import Version

# With more moves than this, words would collide on a phone, so the chart shows the table's row numbers.
MAX_WORDED_MOVES = 5
# In points of score.
LABEL_HEIGHT = 12


class Cause(Enum):
    FIRST = pgettext_lazy("chart label", "First"), gettext_lazy("First evaluation")
    PRODUCT = pgettext_lazy("chart label", "Product"), gettext_lazy("The product changed")
    METHODOLOGY = pgettext_lazy("chart label", "Methodology"), gettext_lazy("The methodology changed")
    BOTH = pgettext_lazy("chart label", "Both"), gettext_lazy("The product and the methodology changed")
    REGRADED = pgettext_lazy("chart label", "Regraded"), gettext_lazy("The same product was graded again")
    REPEATED = pgettext_lazy("chart label", "Regraded"), gettext_lazy("Graded again, with the same answers")
    CORRECTION = pgettext_lazy("chart label", "Correction"), gettext_lazy("We corrected a mistake")
    MEND = pgettext_lazy("chart label", "Mended"), gettext_lazy("We mended a link or a note")
    WITHDRAWAL = pgettext_lazy("chart label", "Withdrawal"), gettext_lazy("We withdrew an evaluation")

    def __init__(self, word: StrOrPromise, sentence: StrOrPromise) -> None:
        self.word = word
        self.sentence = sentence

    @property
    def is_amendment(self) -> bool:
        return self in (Cause.CORRECTION, Cause.MEND, Cause.WITHDRAWAL)


@dataclass(frozen=True)
class Move:
    record: Score | Withdrawal
    cause: Cause
    # The agent's score from then on. A correction to a superseded evaluation leaves it as it was.
    in_force: Score | None

    @property
    def overall(self) -> Fraction | None:
        return self.in_force.overall if self.in_force else None

    @property
    def is_superseded(self) -> bool:
        return isinstance(self.record, Score) and self.record != self.in_force


def _cause_of(score: Score, earlier: Score | None) -> Cause:
    if earlier is None:
        return Cause.FIRST
    evaluation, before = score.evaluation, earlier.evaluation
    # What the later evaluation leaves unnamed is no sign of a change.
    same_product = all(
        getattr(evaluation, name) in ("", getattr(before, name)) for name in ("product_version", "front_end")
    )
    if evaluation.version_id != before.version_id:
        return Cause.METHODOLOGY if same_product else Cause.BOTH
    if evaluation.product_version and before.product_version:
        return Cause.REGRADED if same_product else Cause.PRODUCT
    # If a product version is not named, only a changed answer shows that the product changed.
    return Cause.REPEATED if score.marks == earlier.marks else Cause.PRODUCT


def _in_force(scores: Mapping[int, Score], version: Version | None) -> Score | None:
    evaluations = sorted((score.evaluation for score in scores.values()), key=lambda each: each.entry_id or 0)
    return scores[latest_of(evaluations, version).pk] if evaluations else None


def moves_of(records: Iterable[Score | Withdrawal], version: Version | None = None) -> list[Move]:
    """Replays one agent's records by their stated dates. It ends at the score that the ranking lists.

    `version` is the ranking's, and by default that of the front page.
    """
    version = version or ranking().version
    standing: dict[int, Score] = {}
    last_evaluated = None
    moves: list[Move] = []
    for record in sorted(records, key=lambda record: (record.date, record.entry_id)):
        if isinstance(record, Withdrawal):
            cause = Cause.WITHDRAWAL
            del standing[record.evaluation_id]
        else:
            replaced, standing[record.evaluation_id] = standing.get(record.evaluation_id), record
            if record.correction_id:
                cause = Cause.MEND if replaced and replaced.marks == record.marks else Cause.CORRECTION
            else:
                compared = moves[-1].in_force if moves else None
                cause = _cause_of(record, compared or last_evaluated)
                last_evaluated = record
        moves.append(Move(record, cause, _in_force(standing, version)))
    return moves


def _label_goes_below(height: float | None, before: Marker | None) -> bool:
    """Whether a label goes below its point, to avoid a steep step or the label before it."""
    if before is None or height is None or before.y is None or height < LABEL_HEIGHT:
        return False
    return height < before.y if abs(height - before.y) > LABEL_HEIGHT else not before.below


def history_chart(moves: Sequence[Move]) -> Chart | None:
    """Draws the moves evenly spaced, since a correction often has the same date as what it corrects."""
    if len(moves) < 2:
        return None
    lines: list[list[tuple[float, float]]] = [[]]
    markers: list[Marker] = []
    for step, move in enumerate(moves):
        if lines[-1]:
            lines[-1].append((step, lines[-1][-1][1]))
        height = None if move.overall is None else float(move.overall)
        if height is None:
            lines.append([])
        else:
            lines[-1].append((step, height))
        label = str(move.cause.word) if len(moves) <= MAX_WORDED_MOVES else str(step + 1)
        below = _label_goes_below(height, markers[-1] if markers else None)
        markers.append(
            Marker(label, step, height, "contrast" if move.cause.is_amendment else "accent", below)
        )
    last = len(moves) - 1
    return Chart(
        description=_("The overall score after each change. The table below gives the same figures."),
        x=Scale(
            _("Changes, in order of date"),
            -0.5,
            last + 0.5,
            lambda step: moves[int(step)].record.date.isoformat(),
            ticks=[0, last],
        ),
        y=Scale(_("Overall score"), 0, 100),
        series=[Series("", line) for line in lines if line],
        markers=markers,
    )
