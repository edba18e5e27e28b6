import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.actors import OPERATOR
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.changes import diff_versions
from methodology.specs import TranslationSpec, VersionSpec
from tests.factories import make_version, version_spec

pytestmark = pytest.mark.django_db


def revised(label, revise, change_note=""):
    data = version_spec(label).model_dump()
    revise(data)
    draft = draft_version(actor=OPERATOR, spec=VersionSpec.checked(data))
    return publish_version(actor=OPERATOR, version=draft, change_note=change_note)


def stricter(data):
    data["axes"][0]["items"][0]["yes_when"] = "It is proven."
    data["axes"][1]["items"][1] = {"id": "b.new", "title": "A new item"}


def test_an_empty_site_says_what_to_do_next(client):
    assert "sign in to write or upload one" in client.get("/methodology/").text


def test_the_page_has_the_text_the_criteria_and_the_questions(client, starter):
    page = client.get("/methodology/").text
    assert "<h2>What is graded</h2>" in page
    assert page.count('class="criteria"') == 30
    assert "Terminal output alone" in page
    assert page.count('<a href="#item-') == 12


def test_the_newest_is_shown_and_all_are_listed_but_no_draft(client):
    make_version("1.0")
    revised("2.0", stricter, change_note="Proof is now needed.")
    draft_version(actor=OPERATOR, spec=version_spec("3.0-secret"))
    page = client.get("/methodology/").text
    assert "<h1>Methodology 2.0</h1>" in page
    assert "Proof is now needed." in page
    assert 'href="/methodology/1.0/"' in page
    assert "3.0-secret" not in page
    assert "This is an earlier version." in client.get("/methodology/1.0/").text
    for url in ("3.0-secret/", "3.0-secret/changes/", "2.0/changes/?since=3.0-secret"):
        assert client.get(f"/methodology/{url}").status_code == 404


def test_a_translation_is_marked_and_points_to_the_original(client):
    version = make_version()
    assert client.get("/ko/methodology/").context["checklist"].language == "en"
    spec = TranslationSpec.checked(
        {"language": "ko", "model_translated": True, "items": {"a.1": {"title": "기록"}}}
    )
    publish_translation(actor=OPERATOR, version=version, spec=spec)
    page = client.get("/ko/methodology/1.0/").text
    assert 'lang="ko">기록<' in page
    assert '<a href="/methodology/1.0/" hreflang="en">' in page
    assert "기록" not in client.get("/methodology/1.0/").text


def test_any_two_versions_can_be_compared(client):
    make_version("1.0")
    revised("2.0", stricter)
    make_version("3.0")
    page = client.get("/methodology/2.0/changes/").text
    assert 'It is <del lang="en">shown.</del><ins>proven.</ins>' in page
    assert "<ins>A new item</ins>" in page
    assert ">Item b2</del>" in page
    assert "The two versions say the same." in client.get("/methodology/3.0/changes/?since=1.0").text
    assert "This is the first version" in client.get("/methodology/1.0/changes/").text


def test_retitling_an_axis_changes_no_item_but_moving_one_does():
    def revise(data):
        data["axes"][0]["title"] = "Renamed"
        data["axes"][0]["items"].append(data["axes"][1]["items"].pop())

    diff = diff_versions(make_version("1.0"), revised("2.0", revise))
    assert [change.id for change in diff.axes.changes] == ["a"]
    assert [(change.id, list(change.fields)) for change in diff.items.changes] == [("b.2", ["Axis"])]


def test_typed_markup_stays_text(client):
    hostile = "<script>alert(1)</script>"

    def revise(data):
        data["text"] = data["name"] = data["axes"][0]["title"] = data["axes"][0]["items"][0]["notes"] = (
            hostile
        )

    make_version("1.0")
    revised("2.0", revise, change_note=hostile)
    for url in ("/methodology/", "/methodology/2.0/changes/"):
        page = client.get(url).text
        assert hostile not in page
        assert "&lt;script&gt;" in page


@pytest.mark.parametrize("url", ["/methodology/{}/", "/methodology/{}/changes/"])
def test_queries_do_not_grow_with_items_or_versions(client, url):
    def queries(label):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url.format(label)).status_code == 200
        return len(captured)

    make_version("1")
    make_version("2")
    few = queries("2")
    for label in "345":
        make_version(label, axes=10, items_per_axis=10)
    assert queries("5") == few
