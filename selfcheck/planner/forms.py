from dataclasses import asdict, fields

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from evaluations.outcomes.asking.model import Setting
from selfcheck.planner.limits import LIMITS
from selfcheck.planner.plan import Plan, make_plan

WORDING = {
    "steps": (_("Steps"), _("How many steps a task has.")),
    "step_success": (_("Per-step success"), _("The chance that a step goes right by itself.")),
    "irreversible": (_("Irreversible share"), _("The share of steps that cannot be undone.")),
    "calibration": (_("Calibration"), _("At 1 it knows when it is wrong. Lower is overconfident.")),
    "ask_cost": (_("Cost of a question"), _("Where a successful task is worth 1.")),
    "threshold": (_("Threshold"), _("It asks when its confidence is below this. Leave empty for the best.")),
}
# These sliders cover the usual values. The box beside each takes the whole range.
SHORT_SLIDERS: dict[str, dict[str, float]] = {
    "steps": {"max": 50, "step": 1},
    "ask_cost": {"max": 0.25, "step": 0.005},
}


class PlannerForm(forms.Form):
    """The planner's inputs, read from the query string. Any that is left out has its default."""

    def __init__(self, query: QueryDict) -> None:
        given = {name: value for name, value in query.dict().items() if value}
        super().__init__({**asdict(Setting()), **given})
        self.fields = {name: _number_field(name) for name in WORDING}
        self.fields["threshold"].widget.attrs["placeholder"] = _("Best")

    def plan(self) -> Plan | None:
        if not self.is_valid():
            return None
        setting = Setting(**{field.name: self.cleaned_data[field.name] for field in fields(Setting)})
        return make_plan(setting, self.cleaned_data["threshold"])

    def with_sliders(self) -> list[tuple[forms.BoundField, dict[str, float]]]:
        sliders = {
            name: {"min": limits.low, "max": limits.high, "step": 0.01, **SHORT_SLIDERS.get(name, {})}
            for name, limits in LIMITS.items()
        }
        return [(field, sliders[field.name]) for field in self]


def _number_field(name: str) -> forms.Field:
    label, help_text = WORDING[name]
    limits = LIMITS[name]
    if limits.whole:
        kind, message = (
            forms.IntegerField,
            gettext("%(field)s must be a whole number from %(low)s to %(high)s."),
        )
    else:
        kind, message = forms.FloatField, gettext("%(field)s must be a number from %(low)s to %(high)s.")
    refusal = message % {"field": label, "low": limits.low, "high": limits.high}
    return kind(
        label=label,
        help_text=help_text,
        required=False,
        min_value=limits.low,
        max_value=limits.high,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], refusal),
    )
