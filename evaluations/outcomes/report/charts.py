"""A summary's charts. Each takes `gettext` for its words, and is None where there is nothing to draw."""

from dataclasses import replace

from evaluations.charts import Band, Chart, Marker, Scale, Series
from evaluations.outcomes.notices import Translate
from evaluations.outcomes.report.formatting import percent
from evaluations.outcomes.report.shape import Summary, TrendPoint


def _rates(title: str) -> Scale:
    return Scale(title, 0, 1, "{:.0%}".format, ticks=(0, 0.25, 0.5, 0.75, 1))


def trend_chart(summary: Summary, gettext: Translate) -> Chart | None:
    """The pass rate over time, spaced by attempts so that a busy day and a quiet month both show."""
    trend = summary["trend"]
    if len(trend) < 2:
        return None
    middles = [(point["first_attempt"] + point["last_attempt"]) / 2 for point in trend]
    placed = list(zip(middles, trend, strict=True))
    markers = [Marker("", regression["began_attempt"]) for regression in summary["regressions"]]
    if markers:
        markers[-1] = replace(markers[-1], label=gettext("Regression"))
    return Chart(
        description=gettext("The pass rate over time, from %(first)s at first to %(last)s at last.")
        % {"first": percent(trend[0]["pass_rate"]), "last": percent(trend[-1]["pass_rate"])},
        x=_time_scale(trend, gettext),
        y=_rates(gettext("Pass rate")),
        series=[Series(gettext("Pass rate"), [(x, point["pass_rate"]) for x, point in placed])],
        bands=[Band(gettext("95% interval"), [(x, *_ends(point["interval"])) for x, point in placed])],
        markers=markers,
    )


def _time_scale(trend: list[TrendPoint], gettext: Translate) -> Scale:
    middle, last = trend[len(trend) // 2], trend[-1]
    times: dict[float, str] = {
        1: trend[0]["start"] or "",
        middle["first_attempt"]: middle["start"] or "",
        last["last_attempt"]: last["end"] or "",
    }
    if not all(times.values()) or len(set(times.values())) == 1:
        return Scale(gettext("Attempts, in order"), 0, last["last_attempt"], "{:,.0f}".format)
    shown = slice(11, 16) if len({time[:10] for time in times.values()}) == 1 else slice(10)
    title = gettext("Attempts, in order of time (UTC)")
    return Scale(title, 1, last["last_attempt"], lambda tick: times[tick][shown], ticks=list(times))


def pass_k_chart(summary: Summary, gettext: Translate) -> Chart | None:
    most = len(summary["pass_k"])
    if most < 2:
        return None
    all_pass, any_pass = (
        [(int(k), rates[k]) for k in sorted(rates, key=int)]
        for rates in (summary["pass_k"], summary["pass_at_k"])
    )
    dots = most <= 20
    return Chart(
        description=gettext(
            "The chance that all of k tries pass, from %(first)s for 1 to %(last)s for %(k)s."
        )
        % {"first": percent(all_pass[0][1]), "last": percent(all_pass[-1][1]), "k": most},
        x=Scale(
            gettext("Tries at the same task (k)"), 1, most, ticks=range(1, most + 1) if most <= 10 else ()
        ),
        y=_rates(gettext("Chance")),
        series=[
            Series(gettext("All k pass (pass^k)"), all_pass, dots=dots),
            Series(gettext("At least one passes (pass@k)"), any_pass, "contrast", dots=dots),
        ],
        bands=[
            Band(
                gettext("95% interval"),
                [(k, *_ends(summary["pass_k_interval"][str(k)])) for k, _ in all_pass],
            )
        ],
    )


def reliability_chart(summary: Summary, gettext: Translate) -> Chart | None:
    calibration = summary["calibration"]
    if not calibration:
        return None
    bins = calibration["reliability"]
    return Chart(
        description=gettext("The pass rate against stated confidence. They differ by %(ece)s on average.")
        % {"ece": percent(calibration["ece"])},
        x=_rates(gettext("Stated confidence")),
        y=_rates(gettext("Pass rate")),
        series=[
            Series(
                gettext("Measured"), [(each["confidence"], each["pass_rate"]) for each in bins], dots=True
            ),
            Series(gettext("Perfect calibration"), [(0, 0), (1, 1)], "muted"),
        ],
        bands=[
            Band(gettext("95% interval"), [(each["confidence"], *_ends(each["interval"])) for each in bins])
        ],
    )


def replay_chart(summary: Summary, gettext: Translate) -> Chart | None:
    replay = summary["replay"]
    if not replay:
        return None
    policies = replay["thresholds"]
    never, always = policies[0], policies[-1]
    markers = [
        Marker(gettext("Never ask"), never["asks"], never["success"], "muted", below=True),
        Marker(gettext("Always ask"), always["asks"], always["success"], "muted"),
    ]
    if best := replay["best"]:
        chosen = next(policy for policy in policies if policy["threshold"] == best["threshold"])
        if chosen not in (never, always):
            label = gettext("Ask below %(threshold)s") % {"threshold": f"{best['threshold']:.2f}"}
            markers.append(Marker(label, chosen["asks"], chosen["success"]))
    lowest = max(0.0, int(never["success"] * 20 - 0.5) / 20)
    return Chart(
        description=gettext(
            "Tasks with no irreversible mistake against questions asked, at every threshold."
        ),
        x=Scale(gettext("Questions per task"), 0, always["asks"]),
        y=Scale(gettext("Tasks with no irreversible mistake"), lowest, 1, "{:.0%}".format),
        series=[Series("", [(policy["asks"], policy["success"]) for policy in policies])],
        markers=markers,
    )


def _ends(interval: list[float]) -> tuple[float, float]:
    return interval[0], interval[1]
