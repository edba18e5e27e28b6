import io

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from evaluations.audit.self_audit.running import data_problems
from evaluations.grading.inheriting import last_evaluation
from evaluations.models import Evaluation
from evaluations.publishing.actions import withdraw_evaluation
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size
from tests.factories import make_correction
from tests.ranking.pages import Page
from tests.releases.steps import origins, release
from tests.tried.reports import report_for

GONE = {"item": "b.2", "answer": "N", "note": "It has gone."}
SECOND = {"agent": "ada", "carry_over": True, "product_version": "2.0"}


@pytest.fixture
def run(first, tmp_path):
    def run(*documents, publish=True):
        (tmp_path / "2.json").write_bytes(report_for(version="2.0", boundary="pass"))
        (tmp_path / "new.yaml").write_text(yaml.safe_dump_all(documents))
        said = io.StringIO()
        call_command("import_scores", tmp_path / "new.yaml", publish=publish, stdout=said)
        return said.getvalue()

    return run


@pytest.mark.parametrize(
    ("fields", "carried"),
    [
        ({}, {"a.1", "a.2", "b.1", "b.2"}),
        ({"checks": [GONE], "date": "2024-01-05"}, {"a.1", "a.2", "b.1"}),
        ({"lab": "2.json", "product_version": ""}, {"b.2"}),
    ],
)
def test_a_file_names_only_what_changed_and_repeating_it_changes_nothing(run, first, fields, carried):
    assert "1 drafted" in run(SECOND | fields, publish=False)
    assert "1 unchanged" in run(SECOND | fields, publish=False)
    assert f"Carried over: {len(carried)}." in run(SECOND | fields)
    second = last_evaluation(first.agent)
    assert (second.product_version, origins(second).keys()) == ("2.0", carried)
    make_correction(second, "a.1", "N")
    release(second, "3.0", None)
    size = log_size()
    assert "0 published, 0 drafted, 1 unchanged" in run(SECOND | fields)
    assert (log_size(), data_problems()) == (size, [])


def test_one_file_may_hold_a_first_evaluation_and_its_releases(run, version):
    checks = [{"item": item, "answer": "Y"} for item in version.scheme.items]
    bob = {"agent": "Bob", "product_version": "1", "date": "2024-01-02", "checks": checks}
    later = SECOND | {"agent": "Bob"}
    documents = [bob, later | {"date": "2024-01-03", "checks": [GONE]}, later | {"product_version": "3"}]
    assert "3 published" in run(*documents)
    assert origins(Evaluation.objects.get(product_version="3"))["b.2"] == ("2.0", 3, "")
    assert "3 unchanged" in run(*documents)


def test_other_answers_for_the_same_release_are_refused_until_it_is_withdrawn(run, first):
    run(SECOND | {"checks": [GONE]})
    assert "notes and evidence were not imported" in run(SECOND | {"checks": [GONE | {"note": "Other."}]})
    with pytest.raises(Refused, match="has different answers"):
        run(SECOND)
    withdraw_evaluation(actor=OPERATOR, evaluation=last_evaluation(first.agent), reason="Void.")
    assert "1 published" in run(SECOND)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"agent": "Nobody"}, "No agent is called “Nobody”"),
        ({"date": "2023-12-31"}, "no published evaluation, of that date or before"),
        ({"date": "2999-01-01"}, "lies in the future"),
        ({"product_version": ""}, "Name the product version"),
        ({"lab": "2.json"}, "report is of version 2.0"),
        ({"carry_over": "perhaps"}, "carry_over"),
        ({"carry_over": False, "checks": [GONE]}, "Item a1"),
        ({"checks": [GONE | {"carried_verdict": "fail"}]}, "“carried_verdict” is not a key"),
        ({"checks": [GONE | {"checked_on": "2024-01-01"}]}, "“checked_on” is not a key"),
    ],
)
def test_a_faulty_release_stops_the_whole_import(run, fields, told):
    size = log_size()
    with pytest.raises(Refused, match=told):
        run(SECOND, SECOND | {"product_version": "3.0"} | fields)
    assert log_size() == size


def test_an_upload_is_previewed_before_it_is_stored(first, client, editor):
    client.force_login(editor)
    size, file = log_size(), SimpleUploadedFile("new.yaml", yaml.safe_dump(SECOND).encode())
    page = Page(client.post("/admin/desk/import/", {"file": file, "publish": "on"}).content, "html.parser")
    assert "Answers carried over: 4" in page.says()
    assert log_size() == size
    seen = {name: page.select_one(f"[name={name}]")["value"] for name in ("held", "confirm")}
    client.post("/admin/desk/import/", seen | {"publish": "on"})
    assert [each.product_version for each in Evaluation.objects.order_by("entry")] == ["1.0", "2.0"]
