import subprocess

import pytest

from evaluations.agents import describe_agent
from evaluations.outcomes.streams.actions import issue_token
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.specs import AgentSpec
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.outcomes.streams.sending import published, timed
from tests.processes import BIN


@pytest.fixture
def evaluation(db):
    version = make_version(selfcheck=[{"item": "a.1", "question": "Does it?"}])
    withdrawn = make_evaluation("Gone", "YYYY", version, day(2))
    withdraw_evaluation(actor=OPERATOR, evaluation=withdrawn, reason="Wrong product.", date=day(8))
    evaluation = make_evaluation("Agent", "YYN-", version, day(2), provenance="model-labelled")
    make_correction(evaluation, "b.1", "Y", day(4), evidence=["https://example.org/proof"])
    return evaluation


@pytest.fixture
def get(client):
    return lambda path, **query: client.get(f"/api/v1/{path}", query).json()


def test_answers_come_with_evidence_and_provenance_as_of_any_date(get, evaluation):
    now, before = get("agents/agent/answers"), get("agents/agent/answers", as_of="2024-01-03")
    assert now["provenance"] == "model-labelled"
    assert [answer["answer"] for answer in before["answers"]] == ["Y", "Y", "N", "NA"]
    assert now["answers"][2].items() >= {"item": "b.1", "answer": "Y", "corrected_on": "2024-01-04"}.items()
    assert now["answers"][2]["evidence"][0]["url"] == "https://example.org/proof"
    assert get(f"evaluations/{evaluation.pk}") == now


def test_history_corrections_and_withdrawals(get, evaluation):
    assert [(row["overall"], row["is_correction"]) for row in get("agents/agent/history")["items"]] == [
        (50, False),
        (100, True),
    ]
    (correction,) = get("corrections")["items"]
    assert (correction["overall_before"], correction["overall_after"]) == (50, 100)
    assert correction["changes"][0].items() >= {"item": "b.1", "before": "N", "after": "Y"}.items()
    assert get("corrections", as_of="2024-01-03")["count"] == get("corrections", agent="gone")["count"] == 0
    assert get("withdrawals")["items"][0]["reason"] == "Wrong product."
    assert get("agents/gone")["scores"] is None
    assert get("agents/gone/history")["items"][0]["withdrawn_on"] == "2024-01-08"
    assert get("agents/gone", as_of="2024-01-07")["scores"]["overall"] == 100


def test_a_pinned_agent_keeps_the_name_that_it_had_then(get, evaluation):
    size = log_size()
    for name in ("Second", "Agent", "Third"):
        describe_agent(actor=OPERATOR, agent=evaluation.agent, spec=AgentSpec(name=name), reason="Renamed.")
    now, then = get("agents/agent")["agent"], get("agents/agent", size=size)
    assert (now["name"], now["former_names"]) == ("Third", ["Agent", "Second"])
    assert (then["agent"]["name"], then["agent"]["former_names"]) == (then["scores"]["name"], [])
    assert [agent["name"] for agent in get("agents", size=size)["items"]] == ["Gone", "Agent"]


def test_the_methodology_is_whole(get, evaluation):
    assert [row["version"] for row in get("methodologies", as_of="2024-01-02")["items"]] == ["1.0"]
    assert get("methodologies", as_of="2024-01-01")["items"] == []
    whole = get("methodologies/1.0")
    assert [item["id"] for item in whole["items"]] == ["a.1", "a.2", "b.1", "b.2"]
    assert whole["selfcheck"] == [{"item": "a.1", "question": "Does it?", "advice": ""}]


def test_pages_lead_through_the_whole_ledger_and_keep_drafts_sealed(client, get, evaluation):
    draft = make_evaluation("Draft", "NNNN", evaluation.version, publish=False)
    entries, address = [], "/api/v1/ledger?limit=7"
    while address:
        page = client.get(address).json()
        entries, address = entries + page["items"], page["next"]
    assert [entry["seq"] for entry in entries] == list(range(log_size()))
    assert [(entry["withheld"], entry["body"]) for entry in entries[-4:]] == [("sealed", None)] * 4
    assert all(entry["body"] for entry in entries[:-4])
    assert client.get(f"/api/v1/evaluations/{draft.pk}").status_code == 404
    assert [agent["slug"] for agent in get("agents")["items"]] == ["gone", "agent"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("as_of", "2024-02-30"),
        ("as_of", "86400"),
        ("size", "999999"),
        ("methodology", "9"),
        ("limit", "0"),
        ("methodology", "\0"),
    ],
)
def test_a_bad_parameter_gets_a_400_that_names_it(client, evaluation, name, value):
    response = client.get("/api/v1/scores", {name: value})
    assert (response.status_code, list(response.json()["parameters"])) == (400, [name])


def test_any_origin_may_read_and_revalidate(client, evaluation):
    response = client.get("/api/v1/scores")
    assert response["Access-Control-Allow-Origin"] == "*"
    assert client.get("/api/v1/scores", headers={"If-None-Match": response["ETag"]}).status_code == 304
    preflight = client.options("/api/v1/scores", headers={"Access-Control-Request-Method": "GET"})
    assert preflight["Access-Control-Allow-Headers"] == "If-None-Match"
    assert client.post("/api/v1/scores").status_code == 405


def test_the_reference_lists_every_endpoint(client, db):
    page = client.get("/api/v1/docs").text
    assert all(path in page for path in client.get("/api/v1/openapi.json").json()["paths"])


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_or_schema_mismatch(
    live_server, evaluation, tmp_path, monkeypatch
):
    published(evaluation.agent, timed("PFP"))
    token = issue_token(actor=OPERATOR, agent=evaluation.agent)
    # No import may outlive the test's database.
    monkeypatch.setattr("evaluations.outcomes.streams.api.queue_import", lambda upload: None)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    # Most paths would otherwise only ever be a 404.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.slug" = "agent"\n"path.version" = "1.0"\n"path.number" = {evaluation.pk}\n'
        '"path.name" = "nightly"\n'
    )
    options = (
        f"--checks {checks} --phases coverage,fuzzing --max-examples 15 --seed 1 --suppress-health-check all"
    )
    command = [BIN / "schemathesis", "run", f"{live_server.url}/api/v1/openapi.json", *options.split()]
    command += ["--header", f"Authorization: Bearer {token}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
