from django.test import Client
from django.urls import reverse

from desk.private_links import new_token
from evaluations.publishing.models import Challenge


def send_challenge(evaluation, item="a.2", address="192.0.2.1", headers=None, **fields):
    data = {"proposed": "Y", "argument": "The manual says so.", "nonce": new_token(), **fields}
    url = reverse("challenge", args=[evaluation.pk, item])
    return Client().post(url, data, REMOTE_ADDR=address, headers=headers)


def make_challenge(evaluation, item="a.2", **fields):
    """The challenge, and the reader's private link."""
    response = send_challenge(evaluation, item, **fields)
    return Challenge.objects.latest("pk"), response.url
