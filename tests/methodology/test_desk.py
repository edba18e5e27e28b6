import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from ledger.actors import OPERATOR
from ledger.reading import log_size
from methodology.actions import publish_version
from methodology.changes import diff_versions
from methodology.checklist import checklist_of
from methodology.drafting import copy_version
from methodology.models import Version
from methodology.profile import current_profile
from methodology.versions import find_version, spec_of
from tests.factories import make_version


@pytest.fixture
def desk(client, editor):
    client.force_login(editor)
    return client


@pytest.fixture
def draft(db):
    return copy_version(actor=OPERATOR, source=make_version("1.0"), label="2.0")


def submit(desk, url, **edits):
    """Sends a page's form as a browser would, with these edits."""
    form, data = desk.get(url).context["form"], {}
    for field in form:
        data[field.html_name] = "" if field.value() is None else str(field.value()).replace("\n", "\r\n")
        data[field.html_initial_name] = data[field.html_name]
    return desk.post(url, data | edits)


def part_url(version, kind, part=None):
    if part is None:
        return reverse("desk_add_part", args=[version.pk, kind])
    return reverse("desk_part", args=[version.pk, kind, part.pk])


def publish(desk, version, **data):
    url = reverse("desk_publish_version", args=[version.pk])
    return desk.post(url, {"shown": desk.get(url).context["shown"], **data})


def keys(version):
    return list(version.item_set.values_list("key", flat=True))


def test_a_methodology_is_written_from_nothing_and_published(desk):
    submit(desk, reverse("desk_new_version"), label="1.0")
    version = Version.objects.get()
    assert (
        "Add an axis and its items first"
        in desk.get(reverse("desk_publish_version", args=[version.pk]), follow=True).text
    )
    submit(desk, reverse("desk_version_text", args=[version.pk]), text="## Scope\r\n\r\nAll.")
    submit(
        desk,
        part_url(version, "axis"),
        title="Record",
        titles="Keeps a log\r\n\r\n기록을 남긴다\r\nkeeps a LOG",
    )
    submit(desk, part_url(version, "item"), title="Asks first", axis=version.axis_set.get().pk, place=1)
    submit(desk, part_url(version, "question"), item=version.item_set.first().pk, question="Does it ask?")
    assert log_size() == 0
    publish(desk, version)
    spec = spec_of(find_version("1.0"))
    assert spec.scheme().items == ("asks-first", "keeps-a-log", "기록을-남긴다")
    assert (spec.text, spec.selfcheck[0].item, log_size()) == ("## Scope\n\nAll.", "asks-first", 1)


def test_saving_pages_untouched_changes_nothing(desk, starter):
    submit(desk, reverse("desk_new_version"), label="1.1")
    copy = Version.objects.get(label="1.1")
    size = log_size()
    for url in (
        reverse("desk_version_text", args=[copy.pk]),
        part_url(copy, "axis", copy.axis_set.first()),
        part_url(copy, "item", copy.item_set.all()[2]),
        part_url(copy, "question", copy.question_set.first()),
    ):
        assert submit(desk, url).status_code == 302
    copy.refresh_from_db()
    assert not diff_versions(find_version("1.0"), copy)
    assert log_size() == size


def test_a_published_id_is_permanent_and_never_goes_to_another_item(desk, draft):
    first, second = draft.item_set.all()[:2]
    submit(desk, part_url(draft, "item", first), title="Retitled", key="other")
    desk.post(reverse("desk_remove_part", args=[draft.pk, "item", second.pk]))
    add = part_url(draft, "item")
    assert "is taken" in submit(desk, add, title="Usurper", key="a.2", axis=first.axis_id).text
    submit(desk, add, title="item A2", axis=first.axis_id)
    assert keys(draft) == ["a.1", "a.2", "b.1", "b.2"]


def test_an_item_moves_to_the_end_of_another_axis_and_next_goes_on(desk, draft):
    first, second, *_, last = draft.item_set.all()
    response = submit(desk, part_url(draft, "item", first), axis=last.axis_id, then="next")
    assert response.url == part_url(draft, "item", second)
    assert keys(draft) == ["a.2", "b.1", "b.2", "a.1"]


def test_five_hundred_items_cost_no_more_queries_and_one_more_is_refused(desk, draft):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert desk.get(reverse("desk_version", args=[draft.pk])).status_code == 200
        return len(captured)

    url = part_url(draft, "axis", draft.axis_set.first())
    assert "at most 500 items" in submit(desk, url, titles="\n".join(f"Check {n}" for n in range(497))).text
    few = queries()
    submit(desk, url, titles="\n".join(f"Check {n}" for n in range(496)))
    assert (draft.item_set.count(), queries()) == (500, few)


def test_a_revision_needs_a_change_note_and_publishes_only_what_was_shown(desk, draft):
    url = reverse("desk_publish_version", args=[draft.pk])
    shown = desk.get(url).context["shown"]
    submit(desk, part_url(draft, "item", draft.item_set.first()), yes_when="It is proven.")
    page = desk.post(url, {"shown": shown, "change_note": "Stricter."}).text
    assert "something changed after this page was shown" in page
    assert "<ins>proven.</ins>" in page
    assert "change_note" in publish(desk, draft).context["form"].errors
    publish(desk, draft, change_note="Stricter.")
    assert find_version("2.0").change_note == "Stricter."


def test_a_draft_can_be_deleted_and_a_published_version_cannot_be_touched(desk, draft):
    published = find_version("1.0")
    before, item = spec_of(published), published.item_set.first()
    for url in (
        reverse("desk_version_text", args=[published.pk]),
        reverse("desk_delete_version", args=[published.pk]),
        part_url(published, "item", item),
        part_url(draft, "item", item),
        reverse("desk_remove_part", args=[draft.pk, "item", item.pk]),
        reverse("admin:methodology_version_delete", args=[published.pk]),
    ):
        assert desk.post(url, {"title": "x", "post": "yes"}).status_code in (403, 404)
    assert "already a version 1.0" in submit(desk, reverse("desk_new_version"), label="1.0").text
    desk.post(reverse("desk_delete_version", args=[draft.pk]))
    assert spec_of(Version.objects.get()) == before


def test_deleting_what_was_published_a_moment_ago_is_refused_on_the_page(desk, draft, monkeypatch):
    urls = [
        reverse("desk_delete_version", args=[draft.pk]),
        reverse("desk_remove_part", args=[draft.pk, "item", draft.item_set.first().pk]),
    ]
    before = spec_of(publish_version(actor=OPERATOR, version=draft))
    for module in ("versions", "parts"):
        monkeypatch.setattr(f"methodology.desk.{module}.find_draft", lambda version_id: draft)
    for url in urls:
        assert "Published data never changes" in desk.post(url).text
    assert spec_of(Version.objects.get(pk=draft.pk)) == before


def test_a_translation_starts_from_the_last_for_unchanged_wording(desk, draft):
    url = reverse("desk_translate", args=[find_version("1.0").pk, "ko"])
    submit(desk, url, **{"items:a.1:title": "하나", "items:a.2:title": "둘", "model_translated": "on"})
    submit(desk, part_url(draft, "item", draft.item_set.get(key="a.2")), title="Reworded")
    publish_version(actor=OPERATOR, version=draft)
    submit(desk, reverse("desk_translate", args=[draft.pk, "ko"]), **{"axes:a:title": "축"})
    checklist = checklist_of(draft, "ko")
    assert [checklist.axes["a"].title, *(checklist.items[key].title for key in ("a.1", "a.2"))] == [
        "축",
        "하나",
        "Reworded",
    ]
    assert checklist.translation.model_translated


def test_translating_one_page_keeps_the_others(desk):
    version = make_version(axes=2, items_per_axis=40)
    url = reverse("desk_translate", args=[version.pk, "ko"])
    second_page = submit(desk, url, **{"items:a.1:title": "처음"}).url
    submit(desk, second_page, **{"items:b.40:title": "끝"})
    items = checklist_of(version, "ko").items
    assert (items["a.1"].title, items["b.40"].title) == ("처음", "끝")


def test_the_index_is_described_in_both_languages(desk):
    url = desk.get(reverse("admin:methodology_profile_changelist")).url
    data = {"language": "ko", "time_zone": "Asia/Seoul", "en-name": "Trust Index", "en-about": "**Us**"}
    page = desk.post(url, data).text
    assert "Nothing is saved" in page
    assert "<strong>Us</strong>" in page
    for _ in range(2):
        desk.post(url, {**data, "ko-name": "신뢰 지수"})
    profile = current_profile()
    assert (profile.name, profile.time_zone, log_size()) == ("신뢰 지수", "Asia/Seoul", 1)
    assert profile.translations["en"]["name"] == "Trust Index"
