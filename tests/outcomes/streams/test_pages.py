import io
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from evaluations.outcomes.asking.model import Setting
from evaluations.outcomes.models import MakerClaim, Stream
from evaluations.outcomes.streams import jobs
from evaluations.outcomes.streams.actions import record_claim, token_for
from evaluations.outcomes.streams.redacting import redact_lines
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.accessibility import assert_accessible
from tests.factories import make_evaluation, make_version
from tests.outcomes.ledgers import as_line, written
from tests.outcomes.simulating import eventful_ledger, stepping_agent
from tests.outcomes.streams.sending import as_bytes, published, send, stored, timed

PAGE = "/agents/synthetic/outcomes/"


def desk(name, *arguments):
    return reverse(f"admin:outcomes_stream_{name}", args=arguments)


def eventful_stream(agent):
    ledger = [as_line(attempt) for attempt in eventful_ledger()]
    stream = published(agent, ledger)
    send(agent, ledger[1:])
    record_claim(
        actor=OPERATOR,
        stream=stream,
        claim="pass_rate >= 99%",
        source="https://example.org/",
        quote="Flawless.",
    )
    redact_lines(actor=OPERATOR, stream=stream, numbers="1", reason="A password.")
    return stream


def test_an_empty_page_explains_how_to_submit(client, agent):
    send(agent, timed("P"), stream="still-private")
    page = client.get(PAGE).text
    assert "http://testserver/api/v1/agents/synthetic/streams/nightly" in page
    assert "still-private" not in page


def test_the_page_draws_the_stream_and_tells_of_its_claims_and_refusals(client, agent):
    eventful_stream(agent)
    page = client.get(PAGE).text
    assert page.count('<div class="chart">') == 4
    for words in (
        "self-reported",
        "lasting drop",
        "Contradicted",
        "1 upload was refused",
        "the best threshold",
    ):
        assert words in page
    assert "was refused for rewriting verdicts" in client.get("/ledger/").text


def test_the_page_warns_when_the_agent_asks_less_and_fails_more(client, agent):
    steady = stepping_agent(Setting(), 1500, seed=1)
    decayed = stepping_agent(Setting(calibration=0.4), 1500, seed=2)
    published(agent, [as_line(attempt) for attempt in steady])
    assert "Quiet overconfidence" not in client.get(PAGE).text
    send(agent, [as_line(attempt) for attempt in steady + decayed])
    assert "Quiet overconfidence" in client.get(PAGE).text


def test_a_page_reads_no_line_and_makes_as_many_queries_however_long_the_stream(client, agent):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(PAGE).status_code == 200
        assert "outcomes_block" not in str(made.captured_queries)
        return len(made)

    published(agent, timed("PF"))
    few = queries()
    for more in range(2, 5):
        send(agent, timed("PF" * more))
        published(agent, timed("P"), stream=f"other-{more}")
    assert queries() == few


def test_text_from_a_line_stays_text(client, agent):
    hostile = "<b>bold</b>\0\u202e"
    published(agent, [*timed("PF", task=hostile, why=hostile, agent=hostile), *timed("P", 2)])
    page = client.get(PAGE).text
    assert "&lt;b&gt;bold" in page
    assert not re.search("<b>bold|\0|\u202e", page)


@pytest.mark.parametrize("url", ["/", "/agents/synthetic/", "/compare/?agents=synthetic,other"])
def test_measured_rates_stand_beside_scores_and_never_enter_them(client, agent, other_agent, url):
    version = make_version()
    for name in ("Synthetic", "Other"):
        make_evaluation(name, "YYNN", version)
    scores, size = client.get("/api/v1/scores").json(), log_size()
    published(agent, timed("PPPPPPPF"))
    assert re.search(r"87\.5%.*\(52–98%\).*on 8 tasks, .*self-reported", client.get(url).text)
    past = client.get(f"{url}{'&' if '?' in url else '?'}size={size}").text
    # A table of agents has no place for rates while none of them has one.
    assert ("87.5%" in past, "none submitted" in past) == (False, url.startswith("/agents/"))
    published(agent, timed("PFF"), stream="ours", supplier="index")
    assert re.search(r"33\.3%.*run by the index", client.get(url).text)
    assert client.get("/api/v1/scores").json() == scores


def test_an_editor_uploads_reviews_redacts_and_publishes(client, agent, editor):
    client.force_login(editor)
    file = io.BytesIO(as_bytes(timed("PF", why="key sk-123")))
    form = {"agent": agent.pk, "stream": "nightly", "supplier": "index", "file": file}
    assert "<progress" in client.post(desk("changelist"), form, follow=True).text
    jobs.sweep()
    stream = Stream.objects.get()
    assert client.get(desk("change", stream.pk), headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert desk("change", stream.pk) in client.get("/admin/").text
    assert "2 lines found" in client.post(desk("redaction", stream.pk), {"containing": "SK-1"}).text
    task = stored(stream)[0]["task"].upper()
    assert client.post(desk("redaction", stream.pk), {"containing": task}).context["found"]["count"] == 1
    assert "names no lines" in client.post(desk("redaction", stream.pk), {"numbers": "3"}).text
    client.post(desk("redaction", stream.pk), {"numbers": "2", "reason": "A key.", "redact": ""})
    assert ["why" in line for line in stored(stream)] == [True, False]
    claim = {"claim": "pass_rate > 0.9", "source": "https://example.org/"}
    for fault in ({"claim": "the best"}, {"source": "javascript:alert(1)"}):
        assert "notice-error" in client.post(desk("claims", stream.pk), claim | fault).text
    client.post(desk("claims", stream.pk), claim)
    client.post(desk("publish", stream.pk))
    assert "Too little data" in client.get(PAGE).text
    client.post(desk("withdraw_claim", MakerClaim.objects.get().pk), {"reason": "Misquoted."})
    assert "Misquoted." in client.get(PAGE).text


def test_an_editor_issues_and_revokes_a_token_and_discards_a_private_stream(client, agent, editor):
    client.force_login(editor)
    secret = re.search(r"TOKEN=([\w-]+)", client.post(desk("tokens"), {"agent": agent.pk}).text)[1]
    assert secret not in client.get(desk("tokens")).text
    client.post(desk("revoke_token", token_for(secret).pk))
    assert token_for(secret) is None
    client.post(desk("discard", send(agent, timed("P")).stream_id))
    assert not Stream.objects.exists()


def test_the_desk_is_for_editors_checks_csrf_and_refuses_a_large_file_unread(agent, editor, grader):
    client = Client(enforce_csrf_checks=True)
    client.force_login(grader)
    assert client.get(desk("changelist")).status_code == 403
    client.force_login(editor)
    assert client.post(desk("tokens"), {"agent": agent.pk}).status_code == 403
    assert client.post(desk("changelist"), CONTENT_LENGTH=str(501 * 2**20)).status_code == 413


@pytest.mark.browser
def test_an_upload_shows_its_result_unasked_and_the_pages_are_accessible(
    page, live_server, client, agent, other_agent, editor, tmp_path
):
    stream = eventful_stream(agent)
    client.force_login(editor)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}
    page.context.add_cookies([cookie])
    assert_accessible(page, live_server.url + desk("changelist"))
    page.get_by_label("Agent").select_option(label="Synthetic")
    page.get_by_label("Stream").fill("weekly")
    page.get_by_label("File").set_input_files(written(tmp_path, timed("PF")))
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("link", name="Publish this stream").click()
    page.get_by_role("button", name="Publish for good").click()
    assert_accessible(page)
    for url in (PAGE, "/agents/other/outcomes/", desk("tokens"), desk("claims", stream.pk)):
        assert_accessible(page, live_server.url + url)
