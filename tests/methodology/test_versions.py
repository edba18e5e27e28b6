import datetime
from unittest import mock

import pytest

from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.reading import log_size
from methodology.actions import draft_version, publish_translation, publish_version
from methodology.checklist import checklist_of
from methodology.models import Axis, Item, Version
from methodology.profile import describe_index, today
from methodology.specs import ProfileSpec, TranslationSpec, VersionSpec
from methodology.templatetags.methodology import prose
from methodology.versions import spec_of
from tests.factories import make_version, version_spec

pytestmark = pytest.mark.django_db


def test_a_draft_is_private_and_publishing_it_twice_appends_once():
    spec = version_spec(axes=1, language="en", selfcheck=[{"item": "a.1", "question": "Does it?"}])
    draft = draft_version(actor=OPERATOR, spec=spec)
    assert (spec_of(draft), log_size()) == (spec, 0)
    for _ in range(2):
        version = publish_version(actor=OPERATOR, version=draft)
    assert log_size() == 1
    assert version.entry.facts == {
        "version": "1.0",
        "weighting": "axes",
        "axes": [{"id": "a", "weight": 1, "items": ["a.1", "a.2"]}],
    }


def test_a_label_cannot_be_given_other_content():
    assert make_version() == make_version()
    with pytest.raises(Refused, match="new label"):
        make_version(axes=3)


def test_a_grader_cannot_draft(grader):
    with pytest.raises(NotAllowed):
        draft_version(actor=actor_for(grader), spec=version_spec())


@pytest.mark.parametrize(
    "change",
    [
        lambda version: version.save(),
        lambda version: version.delete(),
        lambda version: Version.objects.update(text="new"),
        lambda version: Item.objects.first().save(),
        lambda version: Item.objects.all().delete(),
        lambda version: Axis.objects.create(version=version, key="new", title="New"),
    ],
)
def test_a_published_version_never_changes(change):
    with pytest.raises(Refused, match="never changes"):
        change(make_version())


def test_a_retired_id_returns_only_for_the_same_item():
    make_version("1", items_per_axis=3)
    make_version("2", items_per_axis=2)
    other = version_spec("3", items_per_axis=3).model_dump()
    other["axes"][0]["items"][2]["title"] = "Something else"
    with pytest.raises(Refused, match="never reused"):
        publish_version(
            actor=OPERATOR, version=draft_version(actor=OPERATOR, spec=VersionSpec.checked(other))
        )
    assert make_version("4", items_per_axis=3).is_published


def test_more_than_500_items_are_refused():
    with pytest.raises(Refused, match="may have 500 items, and this has 502"):
        version_spec(items_per_axis=251)


def test_a_translation_rewords_what_it_covers_and_adds_no_criterion():
    version = make_version()
    wording = {"language": "ko", "items": {"a.1": {"title": "첫째", "not_enough": "새 기준"}}}
    for _ in range(2):
        publish_translation(actor=OPERATOR, version=version, spec=TranslationSpec.checked(wording))
    items = checklist_of(version, "ko").items
    assert (items["a.1"].title, items["a.1"].not_enough, items["a.2"].title) == ("첫째", "", "Item a2")
    assert checklist_of(version, "en").items["a.1"].title == "Item a1"
    assert log_size() == 2


def test_today_is_in_the_index_s_time_zone():
    describe_index(actor=OPERATOR, spec=ProfileSpec(name="Index", time_zone="Asia/Seoul"))
    with mock.patch(
        "django.utils.timezone.now", return_value=datetime.datetime(2024, 1, 1, 20, tzinfo=datetime.UTC)
    ):
        assert today() == datetime.date(2024, 1, 2)


def test_markdown_keeps_html_as_text_and_drops_scripts_and_images():
    html = prose("**Bold** <script>x</script> [a](javascript:alert(1)) ![b](https://example.org/b.png)")
    assert "<strong>Bold</strong> &lt;script&gt;x&lt;/script&gt;" in html
    assert "javascript:" not in html
    assert "<img" not in html
