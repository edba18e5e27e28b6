import io

import pytest

from evaluations.outcomes.models import Token, Upload
from evaluations.outcomes.streams import jobs, receiving
from evaluations.outcomes.streams.actions import issue_token, record_claim, revoke_token
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.outcomes.streams.sending import as_bytes, published, send, timed

URL = "/api/v1/agents/synthetic/streams/nightly"
FILE = as_bytes(timed("PFP"))


@pytest.fixture
def token(agent):
    return issue_token(actor=OPERATOR, agent=agent)


def bearing(token):
    return {"headers": {"Authorization": f"Bearer {token}"}}


def post(client, token, content=FILE, url=URL, **extra):
    # What `curl --data-binary` says unless told otherwise.
    return client.post(url, content, "application/x-www-form-urlencoded", **bearing(token), **extra)


def test_a_maker_sends_a_file_and_follows_it_while_it_stays_private(client, token, other_agent):
    sent = post(client, token)
    assert (sent.status_code, sent.json()["state"]) == (202, "waiting")
    jobs.sweep()
    followed = client.get(sent.json()["url"], **bearing(token))
    assert (followed.json()["state"], followed.json()["added"]) == ("done", 3)
    assert "no-store" in followed["Cache-Control"]
    stranger = issue_token(actor=OPERATOR, agent=other_agent)
    assert client.get(sent.json()["url"], **bearing(stranger)).status_code == 404
    assert client.get("/api/v1/streams").json()["items"] == []
    for url in (
        URL,
        "/agents/synthetic/outcomes/nightly.jsonl",
        "/agents/synthetic/outcomes/?stream=nightly",
    ):
        assert client.get(url).status_code == 404


def test_a_form_will_do_too(client, token):
    assert client.post(URL, {"file": io.BytesIO(FILE)}, **bearing(token)).status_code == 202
    assert Upload.objects.get().path.read_bytes() == FILE
    assert client.post(URL, {"other": "field"}, **bearing(token)).status_code == 400


def test_a_token_is_stored_hashed_and_is_good_for_one_agent_until_revoked(client, token, other_agent):
    assert token not in str(list(Token.objects.values()))
    assert post(client, token, url=URL.replace("synthetic", "other")).status_code == 403
    assert post(client, token + "x").status_code == 401
    revoke_token(actor=OPERATOR, token=Token.objects.get())
    assert post(client, token).status_code == 401
    assert not Upload.objects.exists()


def test_a_maker_cannot_add_to_a_stream_that_the_index_ran(client, token, agent):
    published(agent, timed("F"), supplier="index")
    assert post(client, token).status_code == 403


def test_too_much_is_refused_before_it_is_read(client, token, monkeypatch):
    assert post(client, token, CONTENT_LENGTH=str(501 * 2**20)).status_code == 413
    monkeypatch.setattr(receiving, "MAX_MAKERS_WAITING", 1)
    assert [post(client, token).status_code for _ in range(2)] == [202, 429]


def test_published_streams_are_read_as_they_stand_or_as_they_stood(client, agent):
    stream = published(agent, timed("PF", why="a reason"))
    record_claim(actor=OPERATOR, stream=stream, claim="total >= 4", source="https://example.org/")
    size = log_size()
    send(agent, timed("PFPP"))
    now, then = client.get(URL).json(), client.get(URL, {"size": size}).json()
    assert (now["report"]["pass_rate"], now["claims"][0]["verdict"]) == (0.75, "supported")
    assert (then["report"]["pass_rate"], then["claims"][0]["verdict"]) == (0.5, "contradicted")
    assert [client.get(each["lines"]).getvalue().count(b"\n") for each in (now, then)] == [4, 2]
    assert client.get("/api/v1/streams", {"agent": "synthetic"}).json()["items"] == [now["stream"]]
    assert client.get("/api/v1/streams", {"as_of": "2020-01-01"}).json()["items"] == []
