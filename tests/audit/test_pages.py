import html
import json
import re
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations.audit.descriptions.listing import Fold
from evaluations.drafts import abandon_evaluation
from evaluations.publishing.actions import publish_evaluation, withdraw_evaluation
from evaluations.specs import MODEL_LABELLED
from ledger import keystore
from ledger.actors import OPERATOR
from ledger.continuing import continue_log
from ledger.formats.proof_file import ProofFile
from ledger.models import Entry
from ledger.reading import log_size, public_key
from ledger.redacting import redact_body
from ledger.snapshots import published_checkpoint
from ledger.writing import Event, append
from tests.factories import make_correction, make_evaluation, make_version
from tests.ledger.helpers import grow
from tests.ledger.tampering import guards_lifted, lose_entries_from, rewind_to, run_sql

pytestmark = pytest.mark.django_db
ROOT = Path(__file__).resolve().parents[2]


def words(response):
    assert response.status_code == 200
    visible = re.sub(r"<template.*</template>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", visible)).split())


def numbers_shown(listing):
    rows = [
        range(row.last, row.first - 1, -1) if isinstance(row, Fold) else [row.entry.seq]
        for row in listing.rows
    ]
    return [seq for row in rows for seq in row]


def test_entries_are_told_in_plain_words_and_link_to_what_they_changed(client):
    evaluation = make_evaluation("Ada <b>", "YYNN", make_version())
    correction = make_correction(evaluation, "a.1", "N", reason="We <i>misread</i> it.")
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Wrong product.")

    listed = words(client.get("/ledger/"))
    assert (
        f"Ada <b> was scored under methodology 1.0, in evaluation {evaluation.pk}, dated 2024-01-01."
        in listed
    )
    assert "4 checks and other grading steps (entries 3 to 6)" in listed
    assert "of the kind" not in words(client.get("/ledger/?kind=all"))

    page = client.get(correction.entry.get_absolute_url())
    assert "a.1: Yes → Not shown" in words(page)
    assert "We <i>misread</i> it." in words(page)
    assert "<b>" not in page.text
    for url in (evaluation.get_absolute_url(), evaluation.agent.get_absolute_url(), "/items/a.1/"):
        assert f'href="{url}"' in page.text
        assert client.get(url).status_code == 200


@pytest.mark.parametrize("kind", ["weather.<changed>", "evaluation.withdrawn"])
def test_an_entry_that_this_release_cannot_word_is_still_shown(client, kind):
    append(OPERATOR, Event(kind, {}))
    for url in ("/ledger/", "/ledger/0/"):
        assert f"An entry of the kind “{kind}” was recorded." in words(client.get(url))


def test_an_empty_ledger_says_what_comes_next_and_is_never_cached(client):
    response = client.get("/ledger/")
    assert "Nothing has been recorded yet" in words(response)
    assert str(public_key()) in words(response)
    assert "no-store" in response["Cache-Control"]
    assert not response.cookies


@pytest.mark.parametrize("shown", ["", "all"])
def test_paging_either_way_accounts_for_every_entry_once(client, shown):
    for count in (3, 49, 1, 1, 60):
        grow(count + 1, seal="open")
        grow(count)
    grow(2, seal="open")

    def page(before):
        return client.get("/ledger/", {"kind": shown, "before": before}).context["listing"]

    pages = [page("")]
    while pages[-1].older:
        pages.append(page(pages[-1].older))
    assert [seq for listing in pages for seq in numbers_shown(listing)] == list(range(log_size()))[::-1]
    assert pages[0].newer is None
    assert len(pages) > 2
    for newer, older in pairwise(pages):
        back = page(older.newer)
        assert [row for row in back.rows if not isinstance(row, Fold)] == [
            row for row in newer.rows if not isinstance(row, Fold)
        ]


def test_unpublished_evaluations_are_counted_and_can_be_listed(client):
    version = make_version()
    make_evaluation("Published", "YYNN", version)
    drafts = [make_evaluation(name, "YYNN", version, publish=False) for name in ("Open", "Buried")]
    abandon_evaluation(actor=OPERATOR, evaluation=drafts[1], reason="The product was retired.")
    response = client.get("/ledger/?kind=unpublished")
    assert "started and never published 2 Abandoned: 1." in words(response)
    assert numbers_shown(response.context["listing"]) == [drafts[1].started_id, drafts[0].started_id]
    assert len(client.get("/ledger/?kind=agent.registered").context["listing"].rows) == 3


def test_the_downloads_prove_the_entry_offline(client):
    grow(5)
    leaf, body, proof = (
        client.get(f"/ledger/3/{name}") for name in ("leaf.json", "body.json", "entry.tlog-proof")
    )
    assert ProofFile.parse(proof.content).verify(leaf.content, public_key()).size == 5
    assert json.loads(leaf.content)["body"] == sha256(body.content).hexdigest()
    assert proof["Content-Disposition"] == 'attachment; filename="3.tlog-proof"'


def test_a_sealed_check_shows_nowhere_until_its_evaluation_is_published(client):
    evaluation = make_evaluation("Ada", "YYNN", make_version(), publish=False)
    check = Entry.objects.filter(kind="check.submitted").earliest("seq")
    page = check.get_absolute_url()
    urls = [page, f"{page}body.json", "/log/bodies.jsonl"]
    salt = json.loads(bytes(check.body.content))["salt"].encode()

    assert "Sealed." in words(client.get(page))
    assert client.get(f"{page}body.json").status_code == 403
    for url in [*urls, "/ledger/?kind=all", f"{page}leaf.json"]:
        content = client.get(url).getvalue()
        assert salt not in content
        assert b"answer-yes" not in content

    publish_evaluation(actor=OPERATOR, evaluation=evaluation)
    assert "a.1: Yes" in words(client.get(page))
    assert all(salt in client.get(url).getvalue() for url in urls)


def test_a_redacted_entry_and_its_redaction_link_to_each_other(client):
    grow(1)
    redact_body(actor=OPERATOR, seq=0, reason="A home address")
    redacted, redaction = client.get("/ledger/0/"), client.get("/ledger/1/")
    assert "for the reason given in entry 1" in words(redacted)
    assert "note 0" not in redacted.text
    assert client.get("/ledger/0/body.json").status_code == 410
    assert "A home address" in words(redaction)
    assert '<a href="/ledger/0/">0</a>' in redaction.text


def test_a_body_that_vanished_is_not_passed_off_as_redacted(client):
    grow(1)
    with guards_lifted():
        run_sql("DELETE FROM ledger_body")
    assert "no redaction accounts for it" in words(client.get("/ledger/0/"))


def test_a_break_is_reported_on_every_page_of_the_ledger(client):
    grow(5)
    published_checkpoint()
    lose_entries_from(3)
    continue_log(actor=OPERATOR, reason="An old backup was restored.")
    grow(60)
    for url in ("/ledger/", "/ledger/?kind=agent.registered", "/ledger/3/"):
        text = words(client.get(url))
        assert "This is not ordinary growth." in text
        assert "2 entries that it covered are lost." in text
        assert "An old backup was restored." in text


@pytest.mark.parametrize("kept", [2, 3])
def test_a_break_says_whether_the_signed_entries_were_replaced(client, kept):
    grow(3)
    signed = published_checkpoint()
    rewind_to(kept)
    grow(2)
    continue_log(actor=OPERATOR, reason="Two servers wrote at once.", checkpoint=signed)
    assert ("are not those that it covered" in words(client.get("/ledger/"))) == (kept < 3)


def test_a_model_labelled_answer_is_marked_as_such(client):
    evaluation = make_evaluation("Ada", "YYNN", make_version(), provenance=MODEL_LABELLED)
    assert "Model-labelled" in words(client.get(f"/ledger/{evaluation.answers.first().entry_id}/"))


def test_the_pages_can_be_read_without_the_key(client):
    grow(1)
    for path in keystore.files():
        path.unlink()
    assert "No checkpoint can be signed" in words(client.get("/ledger/"))
    assert "note 0" in words(client.get("/ledger/0/"))


@pytest.mark.parametrize(
    "address",
    ["1/", f"{2**70}/", f"{2**70}/leaf.json", "1/body.json", "1/entry.tlog-proof", "?before=x", "?kind=%00"],
)
def test_what_is_not_in_the_ledger_is_not_found(client, address):
    grow(1)
    assert client.get(f"/ledger/{address}").status_code == 404


def test_the_pages_take_as_many_queries_with_many_entries_as_with_few(client):
    version = make_version()

    def queries_with(names):
        newest = [make_evaluation(name, "YYNN", version) for name in names][-1]
        published_checkpoint()
        with CaptureQueriesContext(connection) as queries:
            for url in ("/ledger/", "/ledger/?kind=all", newest.entry.get_absolute_url()):
                assert client.get(url).status_code == 200
        return len(queries)

    assert queries_with(["Ada"]) == queries_with([f"Agent {number}" for number in range(20)])
