from django.contrib import admin
from django.urls import path

from desk.navigation import EditorsAdmin
from desk.rights import View, editor_view
from evaluations.outcomes.models import Stream
from evaluations.outcomes.streams import desk, desk_final

PAGES: dict[str, tuple[str, View]] = {
    "changelist": ("", desk.streams),
    "change": ("<int:pk>/", desk.stream_page),
    "publish": ("<int:pk>/publish/", desk_final.publish),
    "discard": ("<int:pk>/discard/", desk_final.discard),
    "claims": ("<int:pk>/claims/", desk.claims),
    "redaction": ("<int:pk>/redact/", desk_final.redaction),
    "withdraw_claim": ("claims/<int:pk>/withdraw/", desk.withdraw_claim),
    "tokens": ("tokens/", desk.tokens),
    "revoke_token": ("tokens/<int:pk>/revoke/", desk.revoke_token),
}


@admin.register(Stream)
class StreamAdmin(EditorsAdmin):
    own_pages = [
        path(route, desk.size_checked_first(editor_view(view)), name=f"outcomes_stream_{name}")
        for name, (route, view) in PAGES.items()
    ]
