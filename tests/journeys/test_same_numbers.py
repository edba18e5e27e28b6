import csv
import io
import json
import re

import pytest
from django.core.management import call_command

from evaluations.audit.verifier.audit import audit
from evaluations.audit.verifier.ranking import replayed_scores
from evaluations.audit.verifier.sources import source_at
from tests.ranking.pages import read


def output_of(*command):
    output = io.StringIO()
    call_command(*command, stdout=output)
    return output.getvalue()


def from_document(document):
    return {
        agent["slug"]: [agent["rank"], *(axis["score"] for axis in agent["axes"].values()), agent["overall"]]
        for agent in document["agents"]
    }


def numbers_everywhere(client, folder):
    """Each agent's rank, axis scores and overall score, as each outlet gives them."""
    document = client.get("/api/v1/scores").json()
    axes, slugs = list(document["agents"][0]["axes"]), {a["name"]: a["slug"] for a in document["agents"]}
    api = from_document(document)
    output_of("export", folder)
    replay = audit(source_at(str(folder))).replay

    def on_its_page(slug):
        page = read(client, f"/agents/{slug}/")
        return [page.says("#rank").split()[0], *page.words(".bars strong, #overall")]

    def on_badges(slug):
        paths = [*(f"axes/{axis}/" for axis in axes), ""]
        badges = [client.get(f"/agents/{slug}/{path}badge.svg").text for path in paths]
        return [api[slug][0], *(re.search(r">([\d.]+)</text>", badge)[1] for badge in badges)]

    outlets = {
        "API": api,
        "front page": {
            row["id"].removeprefix("agent-"): [td.text for td in row.select("td.rank, td.axis, td.overall")]
            for row in read(client, "/").select(".heat-map tbody tr")
        },
        "agents' pages": {slug: on_its_page(slug) for slug in api},
        "badges, which show no rank": {slug: on_badges(slug) for slug in api},
        "CSV": {
            row["agent"]: [row[column] for column in ("rank", *axes, "overall")]
            for row in csv.DictReader(io.StringIO(client.get("/scores.csv").content.decode("utf-8-sig")))
        },
        "scores": {
            slugs[name]: [rank, *scores.split()]
            for rank, name, scores in re.findall(r"(?m)^ *(\d+) +(.+?)((?: +\d+\.\d)+) ", output_of("scores"))
        },
        "scores --json": from_document(json.loads(output_of("scores", "--json"))),
        "the ledger's replay": from_document(replayed_scores(replay.history)),
    }
    for name, numbers in outlets.items():
        assert {slug: list(map(float, row)) for slug, row in numbers.items()} == api, name
    return api


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_every_outlet_gives_the_same_numbers_before_and_after_a_correction(starter, client, tmp_path):
    before = numbers_everywhere(client, tmp_path)
    output_of("correct", "aider", "record.actions", "N", "--reason", "We misread the source.")
    after = numbers_everywhere(client, tmp_path)

    assert len(before) == 10
    assert [slug for slug in before if before[slug][1:] != after[slug][1:]] == ["aider"]
    # One of five items on one of six axes.
    assert after["aider"][1] == before["aider"][1] - 20
    assert after["aider"][-1] == pytest.approx(before["aider"][-1] - 20 / 6, abs=0.1)
