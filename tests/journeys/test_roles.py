"""Every role against every restricted address, by the table in `routes.py`."""

import re
from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib import admin
from django.contrib.messages import WARNING, get_messages
from django.core import checks
from django.db import connection, reset_queries, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from evaluations.grading.models import Check
from evaluations.grading.worksheet import worksheet_of
from evaluations.models import Answer, Correction, Evaluation, Score, Withdrawal
from evaluations.outcomes.models import Batch, MakerClaim, Stream
from evaluations.publishing.models import Statement
from ledger.models import Body, Entry
from methodology.models import Axis, Item, Question, Version
from tests.grading.steps import LINK, publish, row_of
from tests.journeys.busy_site import BLIND, PRIVATE, client_of, content_of
from tests.journeys.routes import PRIVATE_LINKS, PUBLIC, RESTRICTED, ROLES, STAFF

# Signing in and out is not a change to the index.
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|axes_)')


def routes_in(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes_in(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def filled_form(site):
    """One body that most forms accept, so that a request let through by mistake would do its harm."""
    row = row_of(site.seat, "a.1")
    words = "reason text signed sent_to title name en-name username product_version reply-a.2"
    data = dict.fromkeys(words.split(), "Changed")
    for prefix in (f"item{row.item.pk}", "ruling"):
        answer = {"value": "N", "note": "Changed", "url": LINK, "archived": "", "confirmed": "on"}
        data |= {f"{prefix}-{name}": value for name, value in answer.items()}
    preview = client_of(site.editor).get("/admin/desk/publish/", {"evaluations": site.ready.pk})
    return data | {
        **{"seen": worksheet_of(site.seat).fingerprint, "previewed": preview.context["previewed"]},
        **dict.fromkeys(("password1", "password2"), "a new long password"),
        **{"agent": site.agent.pk, "version": site.version.pk, "grader": site.editor.pk, "role": "Editor"},
        **{"label": "3.0", "language": "en", "time_zone": "UTC", "weighting": "axes", "weight": 2},
        **{"item": "a.1", f"item{row.item.pk}-seen": row.draft.fingerprint},
        **{"days": 7, "step": "decline", "post": "yes"},
    }


@contextmanager
def tried(client, method, url, data=None):
    """Gives the response and whether it wrote, and afterwards undoes it, even a signing out."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        reset_queries()
        with CaptureQueriesContext(connection) as queries:
            response = getattr(client, method)(url, data)
        yield response, any(WRITE.match(query["sql"]) for query in queries)
        transaction.set_rollback(True)
    client.cookies = cookies


def outcome_of(client, *request):
    """In the words of the table. A redirect proves nothing, so it is judged by where it ends."""
    with tried(client, *request) as (response, wrote):
        outcome = word_for(response)
        if outcome == "302":
            complaints = [told for told in get_messages(response.wsgi_request) if told.level >= WARNING]
            outcome = ">no" if complaints else f">{word_for(client.get(next_address(response), follow=True))}"
    if wrote:
        return "does" if outcome in ("ok", ">ok") else f"{outcome}, but writes"
    return outcome


def next_address(response):
    return urljoin(response.wsgi_request.get_full_path(), response["Location"])


def word_for(response):
    hops = [response.get("Location", ""), *(url for url, _status in getattr(response, "redirect_chain", []))]
    if any(url.startswith("/admin/login/") for url in hops):
        return "in"
    return "ok" if response.status_code == 200 else str(response.status_code)


def test_every_route_and_admin_action_is_listed(site, rf):
    addresses = [urlsplit(each) for each in site.addresses([*PUBLIC, *(row.address for row in RESTRICTED)])]
    listed = {resolve(address.path).route.removeprefix("^") for address in addresses}
    assert set(routes_in(get_resolver().url_patterns)) - listed == set()
    assert not [address for address in PUBLIC if address.startswith("/admin/")]

    request = rf.get("/")
    request.user = site.editor
    assert {(address.path, address.fragment) for address in addresses if address.fragment} == {
        (f"/admin/{model._meta.app_label}/{model._meta.model_name}/", action)
        for model, model_admin in admin.site._registry.items()
        for action in model_admin.get_actions(request)
    }


def test_djangos_checks_pass_with_every_section_of_the_admin():
    # The URLs register the sections. Commands skip these checks, to start sooner.
    assert get_resolver().url_patterns
    assert checks.run_checks() == []


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_what_the_table_says_and_a_refusal_changes_nothing(site, role):
    user = {"grader": site.grader, "other grader": site.other_grader, "editor": site.editor}.get(role)
    client, form, surprises = client_of(user), filled_form(site), []
    if role == "maker":
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {site.bearer}"
    for row, address in zip(RESTRICTED, site.addresses(row.address for row in RESTRICTED), strict=True):
        url, _, action = address.partition("#")
        if role == "maker":
            url += f"{'&' if '?' in url else '?'}key={site.key}"
        chosen = {"action": action, "select_across": 1, "_selected_action": 0, "index": 0} if action else {}
        got, posted = outcome_of(client, "get", url), outcome_of(client, "post", url, form | chosen)
        outcome = got if got == posted else f"{got}/{posted}"
        if outcome != row.outcomes[ROLES.index(role)]:
            surprises.append(f"{row.address}: {outcome}")
    assert not surprises, "\n".join(surprises)


def test_no_page_takes_the_write_lock_or_writes_on_a_get(site):
    """On SQLite every transaction takes the lock, and inside a test each one shows as a savepoint."""
    listed = [*PUBLIC, *(row.address for row in RESTRICTED if "#" not in row.address), *PRIVATE_LINKS]
    locking = []
    for user, addresses in (
        (site.editor, listed),
        (site.grader, [each for each in STAFF if "{seat." in each]),
    ):
        client = client_of(user)
        # The first visit gives a person their handle, and the secret for their authenticator app.
        client.get("/admin/second-factor/")
        client.get("/admin/")
        for url in site.addresses(addresses):
            reset_queries()
            with CaptureQueriesContext(connection) as queries:
                content_of(client.get(url))
            if any(query["sql"].startswith("SAVEPOINT") or WRITE.match(query["sql"]) for query in queries):
                locking.append(url)
    assert locking == []


def published_rows():
    published = [
        *(model.objects.all() for model in (Entry, Body, Score, Correction, Withdrawal)),
        *(
            model.objects.filter(entry__isnull=False)
            for model in (Version, Evaluation, Statement, Stream, Batch, MakerClaim)
        ),
        Answer.objects.filter(evaluation__entry__isnull=False),
        *(model.objects.filter(version__entry__isnull=False) for model in (Axis, Item, Question)),
        Check.objects.filter(assignment__evaluation__entry__isnull=False),
    ]
    return {(rows.model, repr(row)) for rows in published for row in rows.values_list()}


@pytest.mark.slow
def test_no_admin_address_edits_or_deletes_what_is_published(site):
    """They can only add to it. Redaction, which erases words and says so in the ledger, is the exception."""
    before, form = published_rows(), filled_form(site)
    addresses = site.all_addresses(each for each in STAFF if "{" in each and "/redact/" not in each)
    for user in (site.editor, site.grader):
        client = client_of(user)
        for url in addresses:
            with tried(client, "post", url, form) as (_response, wrote):
                assert not wrote or before <= published_rows(), url


def shown_at(client, addresses, marker):
    return [url for url in addresses if re.search(marker, content_of(client.get(url)))]


def pages_from(first):
    """Every page of a listing, by the links that it gives."""
    pages, address = [], first
    while address:
        pages.append(address)
        response = client_of().get(address)
        if first.startswith("/api/"):
            address = response.json()["next"]
        else:
            link = BeautifulSoup(response.text, "html.parser").select_one("a[rel=next]")
            address = link and urljoin(address, link["href"])
    assert len(pages) > 1, f"{first} has only one page"
    return pages


def test_nothing_public_shows_a_draft_or_a_readers_words(site):
    entries = [f"/ledger/{seq}/" for seq in Entry.objects.exclude(seal="").values_list("seq", flat=True)]
    listings = ["/api/v1/ledger?limit=20", "/ledger/?kind=all"]
    addresses = [
        *site.all_addresses(PUBLIC),
        *entries,
        *(url for first in listings for url in pages_from(first)),
    ]
    assert shown_at(client_of(), addresses, f"{BLIND}|{PRIVATE}") == []
    assert shown_at(client_of(), site.addresses(PRIVATE_LINKS), PRIVATE) == site.addresses(PRIVATE_LINKS)

    publish(site.ready)
    outlets = ["/agents/ada/", "/answers.csv", "/api/v1/agents/ada/answers", "/log/bodies.jsonl"]
    assert shown_at(client_of(), outlets, PRIVATE) == outlets


@pytest.mark.slow
def test_until_both_have_submitted_only_its_grader_sees_an_answer(site):
    addresses = site.all_addresses([*STAFF, *PRIVATE_LINKS])
    assert shown_at(client_of(site.other_grader), addresses, BLIND) == []
    assert shown_at(client_of(site.editor), addresses, BLIND) == []
    assert shown_at(client_of(site.grader), [site.seat.get_absolute_url()], BLIND)
