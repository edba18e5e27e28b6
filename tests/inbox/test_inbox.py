import datetime
import re

import pytest
from dateutil.relativedelta import relativedelta
from django.contrib.auth.models import User

from evaluations.audit.self_audit.running import data_problems
from evaluations.grading.replies import invite_maker, submit_reply
from evaluations.inbox.listing import inbox
from evaluations.nominations.models import Nomination
from ledger.actors import OPERATOR
from methodology.profile import current_profile, describe_index, today
from methodology.specs import ProfileSpec
from tests.factories import make_evaluation, make_version
from tests.grading import steps
from tests.inbox.sending import make_nomination
from tests.journeys.busy_site import BusySite, client_of
from tests.outcomes.streams.sending import send, timed
from tests.publishing.sending import make_challenge


@pytest.fixture
def version(db):
    return make_version()


def listed():
    return [(row.kind, row.title) for row in inbox()]


def months_ago(months):
    return today() - relativedelta(months=months, days=5)


def test_every_kind_is_listed_oldest_first_with_a_step_that_opens(db):
    site = BusySite()
    make_evaluation("Old", "YN", site.version)
    User.objects.filter(pk=site.other_grader.pk).update(is_active=False)
    Nomination.objects.update(received=datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC))
    make_version("3.0")
    rows, desk = inbox(), client_of(site.editor)
    assert {row.kind for row in rows} >= {
        *(
            "Challenge",
            "Nomination",
            "Maker’s statement",
            "Outcome stream",
            "Needs rulings",
            "Ready to publish",
        ),
        *(
            "The maker has replied",
            "The grader has left",
            "Inherited answer",
            "Out of date",
            "New methodology",
        ),
    }
    assert [row.kind for row in rows[:2]] == ["Nomination", "Out of date"]
    assert len({row.key for row in rows}) == len(rows)
    assert {desk.get(row.step.url).status_code for row in rows} == {200}


def test_a_draft_is_in_the_inbox_or_in_progress_and_never_both(desk, version, grader):
    draft = steps.start(version, grader)

    def state():
        assert desk.get("/admin/").text.count(steps.overview_url(draft)) == 1
        return [kind for kind, _title in listed()]

    assert state() == []
    grader.groups.clear()
    assert state() == ["The grader has left"]
    User.objects.filter(pk=grader.pk).update(is_superuser=True)
    steps.grade(draft, grader, "YYNN")
    assert state() == ["Ready to publish"]
    key = invite_maker(actor=OPERATOR, evaluation=draft, days=7)
    assert state() == []
    submit_reply(key=key, texts={"a.1": "We differ."})
    assert state() == ["The maker has replied"]


def test_an_agent_is_out_of_date_by_its_latest_graded_version_and_the_editors_age(desk, version, grader):
    make_evaluation("Old release", "YNYN", version, today(), released=months_ago(8))
    make_evaluation("Undated", "YNYN", version, months_ago(6))
    make_evaluation("Renewed", "YNYN", version, months_ago(20))
    make_evaluation("Renewed", "YNYN", version, months_ago(3))
    make_evaluation("In hand", "YNYN", version, months_ago(20))
    steps.start(version, grader, name="In hand")
    assert listed() == [("Out of date", "Old release"), ("Out of date", "Undated")]

    form = {"language": "en", "time_zone": "UTC", "en-name": "Index", "regrade_after_months": 3}
    desk.post("/admin/desk/settings/", form)
    assert [title for _kind, title in listed()] == ["Old release", "Undated", "Renewed"]
    assert data_problems() == []
    describe_index(actor=OPERATOR, spec=ProfileSpec(name="Renamed"))
    assert current_profile().regrade_after_months == 3


def test_readers_tag_follows_the_editors_age(client, version):
    make_evaluation("Alpha", "YNYN", version, months_ago(8))
    for months, tags in ((6, ["six months"]), (12, []), (3, ["3 months"])):
        describe_index(actor=OPERATOR, spec=ProfileSpec(name="Index", regrade_after_months=months))
        for page in ("/", "/agents/alpha/"):
            assert re.findall(r"Older than ([^<]+)", client.get(page).text) == tags
        assert len(listed()) == len(tags)


def test_an_agent_that_is_not_followed_is_offered_for_a_regrade_but_not_ticked(desk, version):
    alpha, beta = (make_evaluation(name, "YNYN", version).agent for name in ("Alpha", "Beta"))
    make_version("2.0")
    page = f"/admin/desk/agents/{alpha.pk}/"
    assert f"{page}unfollow/" in desk.get(page).text
    desk.post(f"{page}unfollow/")
    assert f"{page}follow/" in desk.get(page).text
    agents = desk.get("/admin/desk/carry-forward/").context["form"]["agents"]
    assert (list(agents.field.queryset), agents.value()) == ([alpha, beta], [beta.pk])


def test_stopping_following_can_be_undone(desk, version):
    address = f"/admin/desk/agents/{make_evaluation('Alpha', 'YNYN', version).agent_id}"
    make_version("2.0")
    assert f"{address}/unfollow/" in desk.get("/admin/").text
    for _click in range(2):
        page = desk.post(f"{address}/unfollow/", follow=True).text
    assert "Nothing waits for an editor" in page
    assert f"{address}/follow/" in page
    desk.post(f"{address}/follow/")
    assert [kind for kind, _title in listed()] == ["Out of date", "New methodology"]


def test_more_rows_take_no_more_queries(desk, version, grader):
    def grow(numbers):
        for number in numbers:
            old = make_evaluation(f"Old {number}", "YNYN", version)
            make_challenge(old, address=f"192.0.2.{number}")
            make_nomination(address=f"192.0.2.{number}")
            send(old.agent, timed("F"))
            steps.grade(steps.start(version, grader, name=f"Ready {number}"), grader, "YYYY")
        return steps.count_queries(lambda: desk.get("/admin/"))

    assert grow(range(1)) == grow(range(1, 11))
    assert [len(desk.get(f"/admin/?page={page}").text.split("· since ")) - 1 for page in (1, 2)] == [50, 5]
