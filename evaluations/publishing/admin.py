from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from desk.forms import ReasonForm
from desk.navigation import DeskList
from evaluations.models import Agent
from evaluations.publishing.challenges import decline_challenge
from evaluations.publishing.desk.declining import decline_many
from evaluations.publishing.models import Challenge, Statement


@admin.register(Agent)
class AgentAdmin(DeskList):
    row_page, add_page = "desk_agent", "desk_add_agent"
    list_display = ["name", "maker", "category", "slug"]
    search_fields = ["names__name", "slug", "maker"]
    ordering = ["name"]


@admin.register(Challenge)
class ChallengeAdmin(DeskList):
    row_page = "desk_challenge"
    list_display = ["__str__", "date", "evaluation", "item", "state"]
    list_select_related = ["answer__evaluation__agent", "answer__item", "decision"]
    search_fields = ["answer__evaluation__agent__name", "answer__item__title", "argument"]
    ordering = ["-pk"]
    actions = ["decline"]

    @admin.display(description=_("Evaluation"))
    def evaluation(self, challenge: Challenge) -> str:
        return str(challenge.answer.evaluation)

    @admin.display(description=_("Item"))
    def item(self, challenge: Challenge) -> str:
        return challenge.answer.item.title

    @admin.display(description=_("Ruling"), ordering="decision__upheld")
    def state(self, challenge: Challenge) -> str:
        if not hasattr(challenge, "decision"):
            return str(_("Waiting"))
        return str(_("Upheld") if challenge.decision.upheld else _("Declined"))

    @admin.action(description=_("Decline, with one reason"), permissions=["view"])
    def decline(self, request: HttpRequest, queryset: QuerySet[Challenge]) -> HttpResponse:
        def decline_one(challenge: Challenge, **given: Any) -> None:
            decline_challenge(challenge=challenge, **given)

        return decline_many(
            request,
            queryset.filter(decision=None),
            decline_one,
            ReasonForm,
            title=_("Decline challenges"),
            told=_("Challenges declined: %(count)d."),
        )


@admin.register(Statement)
class StatementAdmin(DeskList):
    row_page = "desk_statement"
    list_display = ["evaluation", "signed", "state"]
    list_select_related = ["link__evaluation__agent"]
    ordering = ["-pk"]

    @admin.display(description=_("Evaluation"))
    def evaluation(self, statement: Statement) -> str:
        return str(statement.link.evaluation)

    @admin.display(description=_("State"))
    def state(self, statement: Statement) -> str:
        if statement.entry_id is not None:
            return str(_("Published"))
        return str(_("Declined") if statement.declined_because else _("Waiting"))
