from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Receipt(models.Model):
    """A form that has been sent, and the reply that it got. `desk.once` keeps these."""

    digest = models.CharField(max_length=64, primary_key=True)
    sent = models.DateTimeField(auto_now_add=True, db_index=True)
    # Encrypted, and empty until the reply is ready.
    reply = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.digest


class Mail(models.Model):
    """A mail that waits to be sent. It holds no address or text, and is deleted once it has gone."""

    class Kind(models.TextChoices):
        DIGEST = "digest", _("An editor’s digest")
        ASSIGNMENT = "assignment", _("A grader’s assignment")
        RULING = "ruling", _("The ruling on a challenge")
        PASSWORD = "password", _("A link to reset a password")

    kind = models.CharField(max_length=16, choices=Kind)
    # The id of the challenge for a ruling, and of the user for any other kind.
    about = models.BigIntegerField()
    queued = models.DateTimeField(default=timezone.now)
    next_try = models.DateTimeField(default=timezone.now)
    # Why the last try failed, and how often the server has refused this very mail.
    problem = models.CharField(max_length=200, blank=True)
    refusals = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} {self.about}"

    @property
    def address_page(self) -> str:
        """The URL name of the desk page that shows its address."""
        return "desk_challenge" if self.kind == self.Kind.RULING else "admin:auth_user_change"
