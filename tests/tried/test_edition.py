"""The second edition. Its reports may be run again, so no test here names a verdict."""

import datetime
import json
import re
import shutil
from unittest import mock

import pytest
import yaml

from evaluations.audit.exporting import export_log
from evaluations.audit.self_audit.running import data_problems
from evaluations.models import Agent, Evaluation
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.starter import SECOND, load_second_edition, load_starter_edition
from ledger.actors import OPERATOR
from ledger.errors import Invalid, Refused
from ledger.reading import log_size
from methodology.actions import draft_version, publish_translation
from methodology.profile import current_profile, describe_index
from methodology.specs import ProfileSpec, TranslationSpec
from methodology.versions import find_version
from tests.audit.handmade import audited
from tests.evaluations.first_edition import expected_scores, score_rows
from tests.factories import make_correction, make_version, version_spec

FILES = sorted(SECOND.glob("evaluations/*.yaml"))
ANSWERS = {"pass": "Y", "fail": "N", "depends": "N"}


def test_every_verdict_is_a_tried_answer_and_the_first_edition_stays_whatever_the_clock_says(db, client):
    long_ago = datetime.datetime(2001, 1, 1, tzinfo=datetime.UTC)
    with mock.patch("django.utils.timezone.now", return_value=long_ago):
        load_starter_edition()
        assert load_second_edition().kept == []
        scores = client.get("/api/v1/scores").json()
    assert (scores["methodology"], len(scores["agents"])) == ("2.0", 14)

    for path in FILES:
        read = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        report = json.loads((path.parent / read["lab"]).read_bytes())
        trials = report["trials"]
        due = {check["item"]: (check["answer"], "read") for check in read["checks"]}
        due |= {key: (ANSWERS[t["verdict"]], "tried") for key, t in trials.items() if t["verdict"] in ANSWERS}
        reply = client.get(f"/api/v1/agents/{path.stem}/answers").json()
        assert {answer["item"]: (answer["answer"], answer["basis"]) for answer in reply["answers"]} == due
        assert (len(trials), Agent.objects.get(slug=path.stem).licence) == (16, read["agent"]["licence"])
        stated = (reply["date"], reply["product_version"], reply["released"])
        assert stated == (report["date"], report["version"], report["package"]["released"])
        assert reply["released"] <= reply["date"]

    assert score_rows(client.get("/api/v1/scores?methodology=1.0").json()["agents"]) == expected_scores()
    for address, words in (("/about/", "also makes Claude Code"), ("/ko/about/", "Claude Code의")):
        assert words in " ".join(client.get(address).text.split())
    # A stored self-check knows each answer by its item and the question's wording.
    old, new = (
        find_version(label).question_set.values_list("item__key", "question") for label in ("1.0", "2.0")
    )
    assert sorted(old) == sorted(new) != []
    assert data_problems() == []


def test_its_export_fails_once_an_observation_a_verdict_or_an_answer_is_altered(second_edition, tmp_path):
    """Altered in place. `test_verify.py` has the same lies with new hashes and a new signature."""
    export = tmp_path / "export"
    export_log(export)
    assert audited(export).replay.history.trials.judged == 14
    for number, (files, old, new, fault) in enumerate(
        [
            ("reports/*", rb'"after": ""', b'"after": "hello"', "has been altered"),
            ("reports/*", rb'"verdict": "fail"', b'"verdict": "pass"', "has been altered"),
            ("bodies.jsonl", rb'"answer":"N"(?=.*"verdict":"fail")', b'"answer":"Y"', "body"),
        ]
    ):
        copy = shutil.copytree(export, tmp_path / str(number))
        file = next(path for path in sorted(copy.glob(files)) if re.search(old, path.read_bytes()))
        file.write_bytes(re.sub(old, new, file.read_bytes(), count=1))
        with pytest.raises(Invalid, match=fault):
            audited(copy)


def test_loading_keeps_an_editors_work_and_repeating_it_changes_nothing(starter):
    own = ProfileSpec.model_validate(current_profile(), from_attributes=True)
    changes = {"name": "Our Index", "about": "We run it.", "time_zone": "Asia/Seoul"}
    describe_index(actor=OPERATOR, spec=own.model_copy(update=changes))
    assert load_second_edition().kept == ["about (en)"]
    profile = current_profile()
    assert {name: getattr(profile, name) for name in changes} == changes
    assert all("Anthropic" in text for text in (profile.coverage, profile.translations["ko"]["about"]))

    corrected, withdrawn = Evaluation.objects.filter(version__label="2.0")[:2]
    value = corrected.answers.get(item__key="control.loop").value
    make_correction(corrected, "control.loop", "N" if value == "Y" else "Y")
    withdraw_evaluation(actor=OPERATOR, evaluation=withdrawn, reason="The maker renamed it.")
    korean = TranslationSpec(language="ko", text="우리 번역")
    publish_translation(actor=OPERATOR, version=corrected.version, spec=korean)
    size = log_size()
    load_second_edition()
    assert log_size() == size


def test_a_sites_own_methodology_is_not_displaced_unasked(db):
    make_version("ours")
    clash = draft_version(actor=OPERATOR, spec=version_spec("2.0"))
    size = log_size()
    with pytest.raises(Refused, match="--over-own"):
        load_second_edition()
    with pytest.raises(Refused, match=r"already has another methodology 2\.0"):
        load_second_edition(over_own=True)
    assert log_size() == size
    clash.delete()
    assert len(load_second_edition(over_own=True).evaluations) == len(FILES)


@pytest.mark.slow
def test_a_released_site_gets_it_by_one_command_and_never_unasked(new_site, released_source, released):
    site = new_site(source=released_source)
    site.run("init")
    site.use_source(None)
    assert "second edition" not in site.run("init").stdout
    assert json.loads(site.run("scores", "--json").stdout)["methodology"] == "1.0"

    assert "There is no site" in new_site().run("load_edition", status=1).stderr
    released.run("init")
    released.use_source(None)
    assert (
        released.run("load_edition").stdout == f"Published {len(FILES)} evaluations under methodology 2.0.\n"
    )
    assert "Nothing changed" in released.run("load_edition").stdout
    released.run("export", "export")
    assert f"{len(FILES)} judged again" in released.run("verify", "export").stdout
    released.use_source(released_source)
    released.run("verify", "export")
