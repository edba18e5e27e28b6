"""The public pages that no single part's tests give to axe-core."""

import pytest

from tests.accessibility import assert_accessible
from tests.factories import make_version

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_the_remaining_public_pages_are_accessible(site, live_server, page):
    make_version("3.0")
    addresses = [
        "/api/v1/docs",
        "/methodology/1.0/",
        "/methodology/3.0/changes/",
        "/agents/ada/",
        "/embed/",
        "/challenge/{evaluation.published}/a.1/",
        "/challenges/readers-token/",
        "/nominate/",
        "/nominations/senders-token/",
        "/statement/{token.maker}/",
        "/reply/?key=guessed",
        "/admin/login/",
    ]
    for url in site.addresses(addresses):
        assert_accessible(page, live_server.url + url)
