import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evaluations.models import Evaluation
from evaluations.publishing.actions import publish_evaluation
from evaluations.publishing.preview import preview_of
from evaluations.standings import ranking
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, make_evaluation, make_version


def publish_url(*drafts):
    return "/admin/desk/publish/?evaluations=" + ",".join(str(draft.pk) for draft in drafts)


def test_several_are_previewed_then_published_once_however_often_clicked(desk, version, evaluation):
    drafts = [
        make_evaluation(name, marks, version, publish=False) for name, marks in [("B", "YYYN"), ("C", "NNNY")]
    ]
    size = log_size()
    page = desk.get(publish_url(*drafts))
    moves = [(m.name, m.before and m.before.rank, m.after.rank) for m in page.context["preview"].moves]
    assert moves == [("B", None, 1), ("Alpha", 1, 2), ("C", None, 3)]
    assert "75.0" in page.text
    assert "move the front page" not in page.text
    assert log_size() == size
    for _ in range(2):
        assert desk.post(publish_url(*drafts), {"previewed": page.context["previewed"]}).url == "/admin/"
    assert log_size() == size + 2


def test_moving_the_front_page_is_warned_of(desk, evaluation):
    page = desk.get(publish_url(make_evaluation("B", "YYYY", make_version("2.0"), publish=False))).text
    assert "move the front page from methodology 1.0 to 2.0" in page
    assert "1 agent has not been graded under it" in page


def test_a_stale_preview_publishes_nothing(desk, version, evaluation):
    draft = make_evaluation("B", "YYYY", version, publish=False)
    previewed = desk.get(publish_url(draft)).context["previewed"]
    make_evaluation("C", "YYYY", make_version("2.0"))
    assert (
        "something changed after this page was shown"
        in desk.post(publish_url(draft), {"previewed": previewed}, follow=True).text
    )
    assert not Evaluation.objects.get(pk=draft.pk).is_published


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_unsettled_draft_shows_no_score_and_holds_up_the_rest(desk, version, method):
    ready, unsettled = (make_evaluation(name, "YYYN", version, publish=False) for name in ("B", "Unsettled"))
    unsettled.answers.first().delete()
    page = getattr(desk, method)(publish_url(ready, unsettled), follow=True)
    assert "Not ready: Unsettled." in page.text
    assert "75.0" not in page.text
    assert list(page.context["drafts"]) == [ready]


rows = st.tuples(
    st.sampled_from("ABC"),
    st.text("YN-", min_size=4, max_size=4),
    st.integers(0, 1),
    st.integers(1, 3),
    st.booleans(),
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(rows, max_size=5, unique_by=lambda row: (row[0], row[2], row[3])).filter(
        lambda r: any(not x[4] for x in r)
    )
)
def test_the_preview_is_what_publishing_then_does(db, planned):
    with transaction.atomic():
        versions = [make_version("1"), make_version("2")]
        made = [
            make_evaluation(name, marks, versions[v], day(d), publish=out)
            for name, marks, v, d, out in planned
        ]
        drafts = [each for each in made if not each.is_published]
        expected = {s.name: (s.rank, s.overall) for s in ranking().ranked}
        preview = preview_of(drafts)
        expected |= {m.name: m.after and (m.after.rank, m.after.overall) for m in preview.moves}
        for draft in drafts:
            publish_evaluation(actor=OPERATOR, evaluation=draft)
        actual = ranking()
        transaction.set_rollback(True)
    assert actual.version == preview.version
    assert {s.name: (s.rank, s.overall) for s in actual.ranked} == {k: v for k, v in expected.items() if v}
