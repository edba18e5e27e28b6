import datetime

from evaluations.inbox.digests import queue_digests
from evaluations.inbox.models import LastDigest
from evaluations.publishing.challenges import decline_challenge
from ledger.actors import OPERATOR
from tests.publishing.sending import make_challenge
from trustindex.mail.sending import send_waiting


def post_round(smtp):
    """Does what the site does in the background, and returns what arrives."""
    queue_digests()
    send_waiting(at_once=True)
    return smtp.take()


def next_day():
    for digest in LastDigest.objects.all():
        digest.date -= datetime.timedelta(days=1)
        digest.save()


def declined(evaluation, contact="reader@example.org", reason="That is a later version.", **fields):
    challenge, _link = make_challenge(evaluation, contact=contact, **fields)
    return decline_challenge(actor=OPERATOR, challenge=challenge, reason=reason)
