from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from desk.navigation import DeskList
from evaluations.nominations.actions import decline_nomination, waiting_nominations
from evaluations.nominations.forms import DeclineForm
from evaluations.nominations.models import Nomination
from evaluations.publishing.desk.declining import decline_many


@admin.register(Nomination)
class NominationAdmin(DeskList):
    row_page = "desk_nomination"
    list_display = ["__str__", "received", "agent", "state"]
    list_select_related = ["evaluation__agent"]
    search_fields = ["name", "evaluation__agent__name", "argument"]
    ordering = ["-pk"]
    actions = ["decline"]

    @admin.display(description=_("Agent"))
    def agent(self, nomination: Nomination) -> str:
        return nomination.agent_name

    @admin.display(description=_("State"))
    def state(self, nomination: Nomination) -> str:
        if nomination.is_waiting:
            return str(_("Waiting"))
        return str(_("Accepted") if nomination.evaluation_id else _("Declined"))

    @admin.action(description=_("Decline, with one reason"), permissions=["view"])
    def decline(self, request: HttpRequest, queryset: QuerySet[Nomination]) -> HttpResponse:
        def decline_one(nomination: Nomination, **given: Any) -> None:
            decline_nomination(nomination=nomination, **given)

        return decline_many(
            request,
            queryset.filter(pk__in=waiting_nominations()),
            decline_one,
            DeclineForm,
            title=_("Decline nominations"),
            told=_("Nominations declined: %(count)d."),
        )
