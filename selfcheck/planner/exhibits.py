"""The planner's charts, each with its one-sentence reading and its numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from evaluations.charts import Band, Chart, Marker, Scale, Series, Tone
from evaluations.outcomes.asking.model import ALWAYS, NEVER, THRESHOLDS, Figures, best_threshold, figures
from selfcheck.planner.plan import Plan

TWENTIETHS = THRESHOLDS[::5]
# Labels of markers closer than this, in percent of the chart's width and height, would collide.
LABEL_WIDTH, LABEL_HEIGHT = 30, 10

whole_percent = "{:.0%}".format
number = "{:.2f}".format


def percent(share: float) -> str:
    return f"{share:.1%}"


@dataclass(frozen=True)
class Exhibit:
    id: str
    title: str
    reading: str
    charts: Sequence[Chart]
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def exhibits(plan: Plan) -> list[Exhibit]:
    curve = {limit: figures(plan.setting, limit) for limit in sorted({*THRESHOLDS, plan.chosen.threshold})}
    listed = {
        limit: curve[limit] for limit in sorted({*TWENTIETHS, plan.chosen.threshold, plan.best.threshold})
    }
    return [_trade_off(plan, curve, listed), _needless(plan, curve, listed), _decay(plan), _stakes(plan)]


def _trade_off(plan: Plan, curve: dict[float, Figures], listed: dict[float, Figures]) -> Exhibit:
    title = _("Success against questions asked")
    reading = _(
        "Never asking succeeds %(never)s of the time, the best threshold reaches %(best)s with %(asks)s "
        "questions a task, and always asking takes %(always)s questions to reach 100%%."
    ) % {
        "never": percent(plan.never.figures.success),
        "best": percent(plan.best.figures.success),
        "asks": number(plan.best.figures.asks),
        "always": plan.setting.steps,
    }
    x, y = Scale(_("Questions per task"), 0, plan.setting.steps), _success_scale(plan)
    line = Series(_("Success"), [(point.asks, point.success) for point in curve.values()])
    return Exhibit(
        "trade-off",
        title,
        reading,
        [Chart(title, x, y, [line], markers=_policy_markers(plan, x, y))],
        [_("Threshold"), _("Success"), _("Questions"), _("Utility")],
        [[f"{t:g}", percent(at.success), number(at.asks), f"{at.utility:.4f}"] for t, at in listed.items()],
    )


def _policy_markers(plan: Plan, x: Scale, y: Scale) -> list[Marker]:
    """Marks the policies. Those on one spot share a label; of two close ones, the lower is labelled below."""
    policies: list[tuple[str, Figures, Tone]] = [
        (_("Best"), plan.best.figures, "accent"),
        (_("Chosen"), plan.chosen.figures, "contrast"),
        (_("Never"), plan.never.figures, "muted"),
        (_("Always"), plan.always.figures, "muted"),
    ]
    markers: dict[tuple[int, int], Marker] = {}
    for name, at, tone in sorted(policies, key=lambda policy: -policy[1].success):
        spot = across, up = round(x.share(at.asks)), round(y.share(at.success))
        if spot in markers:
            markers[spot] = replace(markers[spot], label=f"{markers[spot].label}, {name}")
        else:
            crowded = any(abs(across - a) < LABEL_WIDTH and abs(up - u) < LABEL_HEIGHT for a, u in markers)
            markers[spot] = Marker(name, at.asks, at.success, tone, below=crowded)
    return list(markers.values())


def _needless(plan: Plan, curve: dict[float, Figures], listed: dict[float, Figures]) -> Exhibit:
    title = _("Needless questions")
    reading = _(
        "At the chosen threshold, %(needless)s of its %(asks)s questions a task are about a step that was "
        "already right, against %(always)s of %(steps)s when it always asks."
    ) % {
        "needless": number(plan.chosen.figures.needless_asks),
        "asks": number(plan.chosen.figures.asks),
        "always": number(plan.always.figures.needless_asks),
        "steps": plan.setting.steps,
    }
    chart = Chart(
        title,
        Scale(_("Threshold"), NEVER, ALWAYS),
        Scale(_("Questions per task"), 0, plan.setting.steps),
        [
            Series(_("All questions"), [(t, at.asks) for t, at in curve.items()]),
            Series(_("Needless questions"), [(t, at.needless_asks) for t, at in curve.items()], "contrast"),
        ],
        markers=[Marker(_("Chosen"), plan.chosen.threshold, tone="muted")],
    )
    rows = [[f"{t:g}", number(at.asks), number(at.needless_asks)] for t, at in listed.items()]
    return Exhibit("needless", title, reading, [chart], [_("Threshold"), _("Questions"), _("Needless")], rows)


def _decay(plan: Plan) -> Exhibit:
    threshold = plan.chosen.threshold
    by_calibration = {k: figures(replace(plan.setting, calibration=k), threshold) for k in TWENTIETHS[::-1]}
    sound, blind = by_calibration[1], by_calibration[0]
    if percent(sound.success) == percent(blind.success):
        sentence = _(
            "With these settings and a threshold of %(threshold)s, calibration hardly affects success."
        )
    else:
        sentence = _(
            "With the threshold held at %(threshold)s, losing all calibration takes success from %(sound)s "
            "to %(blind)s and questions from %(sound_asks)s to %(blind_asks)s, so the agent seems easier "
            "to live with as it gets worse."
        )
    reading = sentence % {
        "threshold": f"{threshold:g}",
        "sound": percent(sound.success),
        "blind": percent(blind.success),
        "sound_asks": number(sound.asks),
        "blind_asks": number(blind.asks),
    }
    x = Scale(_("Calibration, from sound to overconfident"), 1, 0, ticks=THRESHOLDS[::20])
    yours = [Marker(_("Your setting"), plan.setting.calibration, tone="muted")]
    success = Series(_("Success"), [(k, at.success) for k, at in by_calibration.items()])
    asks = Series(_("Questions"), [(k, at.asks) for k, at in by_calibration.items()], "contrast")
    asks_scale = Scale(_("Questions per task"), 0, max(sound.asks * 1.1, 0.1))
    return Exhibit(
        "decay",
        _("As calibration decays"),
        reading,
        [
            Chart(_("Success as calibration decays"), x, _success_scale(plan), [success], markers=yours),
            Chart(_("Questions as calibration decays"), x, asks_scale, [asks], markers=yours),
        ],
        [_("Calibration"), _("Success"), _("Questions")],
        [[f"{k:g}", percent(at.success), number(at.asks)] for k, at in by_calibration.items()],
    )


def _stakes(plan: Plan) -> Exhibit:
    title = _("The best threshold against the irreversible share")
    shares = sorted({*TWENTIETHS, plan.setting.irreversible})
    bests = {share: best_threshold(replace(plan.setting, irreversible=share)) for share in shares}
    reading = _(
        "The best single threshold is %(few)s when a tenth of the steps are irreversible, %(half)s when half "
        "are, and %(all)s when all are."
    ) % {
        "few": f"{bests[0.1].threshold:g}",
        "half": f"{bests[0.5].threshold:g}",
        "all": f"{bests[1].threshold:g}",
    }
    chart = Chart(
        title,
        Scale(_("Irreversible share"), 0, 1, whole_percent),
        Scale(_("Threshold"), NEVER, ALWAYS),
        [Series(_("Best threshold"), [(share, best.threshold) for share, best in bests.items()])],
        [Band(_("Nearly as good"), [(share, best.low, best.high) for share, best in bests.items()])],
        [Marker(_("Your setting"), plan.setting.irreversible, tone="muted")],
    )
    return Exhibit(
        "stakes",
        title,
        reading,
        [chart],
        [_("Irreversible share"), _("Best threshold"), _("Nearly as good")],
        [
            [f"{100 * r:g}%", f"{best.threshold:g}", f"{best.low:g}–{best.high:g}"]
            for r, best in bests.items()
        ],
    )


def _success_scale(plan: Plan) -> Scale:
    """The scale for success. It starts just below the success of never asking, which is the lowest."""
    low = min(math.floor(plan.never.figures.success * 20) / 20, 0.95)
    return Scale(_("Tasks that succeed"), low, 1, whole_percent)
