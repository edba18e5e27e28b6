from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from desk.pages import done
from desk.rights import actor_of
from evaluations.inbox.following import set_following
from evaluations.models import Agent


@require_POST
def change_following(request: HttpRequest, agent_id: int, follow: bool) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)
    set_following(actor=actor_of(request), agent=agent, follow=follow)
    told = (
        _("%(agent)s is followed again.")
        if follow
        else _("%(agent)s is no longer followed. Its scores stay public. You can undo this below the inbox.")
    )
    return done(request, told % {"agent": agent})
