"""Who acts, and with what right."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User
from django.utils.translation import gettext as _

from ledger.errors import NotAllowed
from ledger.models import Handle

GRADERS = "Grader"
EDITORS = "Editor"


@dataclass(frozen=True)
class Actor:
    handle: str
    is_editor: bool = False
    is_grader: bool = False

    def require_editor(self) -> None:
        if not self.is_editor:
            raise NotAllowed(_("Only an editor can do this."))

    def require_grader(self) -> None:
        if not self.is_grader:
            raise NotAllowed(_("Only a grader can do this."))


OPERATOR = Actor("operator", is_editor=True, is_grader=True)
MAKER = Actor("maker")
NOBODY = Actor("anonymous")


def actor_for(user: User | AnonymousUser) -> Actor:
    """The user's handle and rights. Editors may also grade. A handle is made once, and never changes."""
    if not (isinstance(user, User) and user.is_active and user.is_staff):
        return NOBODY
    groups = set(user.groups.values_list("name", flat=True))
    is_editor = user.is_superuser or EDITORS in groups
    if not is_editor and GRADERS not in groups:
        return NOBODY
    role = "editor" if is_editor else "grader"
    handle, _created = Handle.objects.get_or_create(user=user, defaults={"name": f"{role}-{user.pk}"})
    return Actor(handle.name, is_editor=is_editor, is_grader=True)
