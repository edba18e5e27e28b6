from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from desk.private_links import new_token
from evaluations.nominations.models import Nomination


def send_nomination(address="192.0.2.1", report=None, **fields):
    data = {"name": "Newcomer", "links": "https://example.org/new", "nonce": new_token(), **fields}
    if report is not None:
        data["report"] = SimpleUploadedFile("report.json", report)
    return Client().post("/nominate/", data, REMOTE_ADDR=address)


def make_nomination(**fields):
    """The nomination, and the sender's private link."""
    response = send_nomination(**fields)
    return Nomination.objects.latest("pk"), response.url
