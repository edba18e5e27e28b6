from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from desk.models import Mail
from evaluations.inbox.digests import queue_digests
from evaluations.terminal import counted
from ledger.errors import Refused
from trustindex.mail.sending import send_waiting


class Command(BaseCommand):
    help = "Send the mail that waits, and today's digests. A running site does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.SENDS_MAIL:
            raise Refused("No mail server is set. Set EMAIL_URL.")
        queue_digests()
        self.stdout.write(f"Sent {counted(send_waiting(at_once=True), 'mail')}.")
        if problems := list(Mail.objects.exclude(problem="").values_list("problem", flat=True)):
            causes = "; ".join(sorted(set(problems)))
            raise Refused(f"{counted(len(problems), 'mail')} not sent, and kept for the next try: {causes}.")
