import pytest
from django.template import Context, Template
from django.urls import reverse

from evaluations.agents import register_agent
from evaluations.grading.drafting import Draft
from evaluations.grading.replies import invite_maker, submit_reply
from evaluations.models import Evaluation
from evaluations.specs import AgentSpec
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import make_evaluation, make_version
from tests.grading.steps import (
    LINK,
    count_queries,
    grade,
    make_ruling,
    overview_url,
    publish,
    seat_of,
    settled_marks,
    start,
)


@pytest.fixture
def desk(client, editor):
    client.force_login(editor)
    return client


def record_of(evaluation):
    template = Template("{% load grading %}{% grading_record evaluation %}")
    return " ".join(template.render(Context({"evaluation": evaluation})).split())


def test_an_empty_site_tells_the_editor_what_to_do_next(desk):
    page = desk.get("/admin/").text
    assert "Write a methodology" in page
    assert page.count("To do") == 5
    make_version()
    assert desk.get("/admin/").text.count("To do") == 4


def test_a_grader_sees_their_own_queue_with_progress(client, seat, grader, other_grader, version):
    start(version, other_grader, name="Beta")
    grade(seat.evaluation, grader, "YYNN", then_submit=False, evidence=[])
    client.force_login(grader)
    page = client.get("/admin/").text
    assert "Alpha" in page
    assert "2 of 4" in page
    assert "Beta" not in page
    assert "Start an evaluation" not in page


def test_an_editor_starts_an_evaluation_once_however_often_they_click(desk, version, grader, other_grader):
    agent = register_agent(actor=OPERATOR, spec=AgentSpec(name="Alpha"))
    form = {"agent": agent.pk, "version": version.pk, "grader": grader.pk, "product_version": "2"}
    assert (
        "two different people" in desk.post(reverse("desk_start"), form | {"second_grader": grader.pk}).text
    )
    form["second_grader"] = other_grader.pk
    assert "Being graded" in desk.post(reverse("desk_start"), form, follow=True).text
    assert "already being graded" in desk.post(reverse("desk_start"), form).text
    assert [seat.grader for seat in Evaluation.objects.get().assignments.all()] == [grader, other_grader]


def test_an_editor_describes_reassigns_and_abandons_a_draft(desk, seat, other_grader, editor):
    evaluation = seat.evaluation
    desk.post(
        reverse("desk_describe", args=[evaluation.pk]), {"front_end": "web", "provenance": "Model labeled"}
    )
    desk.post(reverse("desk_reassign", args=[seat.pk]), {"grader": other_grader.pk})
    desk.post(reverse("desk_assign", args=[evaluation.pk]), {"grader": editor.pk})
    desk.post(reverse("desk_unassign", args=[seat.pk]))
    page = desk.post(reverse("desk_abandon", args=[evaluation.pk]), {"reason": "Discontinued."}, follow=True)
    evaluation.refresh_from_db()
    assert (evaluation.front_end, evaluation.model_labelled) == ("web", True)
    assert evaluation.assignments.get().grader == editor
    assert "Abandoned" in page.text
    assert "can no longer change" in desk.post(reverse("desk_describe", args=[evaluation.pk]), {}).text


def test_only_disagreements_are_shown_and_one_click_upholds_a_grader(desk, disputed, other_grader):
    assert "1 disagreement waits" in desk.get(overview_url(disputed)).text
    page = desk.get(reverse("desk_disagreements", args=[disputed.pk])).text
    assert all(text in page for text in ("Item a2", "The first note.", "The second note."))
    assert "Item a1" not in page
    side = Draft.of(seat_of(disputed, other_grader).checks.get(item__key="a.2")).fingerprint
    url = reverse("desk_ruling", args=[disputed.pk, "a.2"])
    assert "Give a reason" in desk.post(url, {"uphold": side, "reason": " "}).text
    assert (
        "Every answer is settled"
        in desk.post(url, {"uphold": side, "reason": "Off by default."}, follow=True).text
    )
    assert settled_marks(disputed) == "YNN-"
    assert disputed.answers.get(item__key="a.2").note == "The second note."


def test_a_published_evaluation_links_to_correcting_and_withdrawing(desk, settled):
    page = desk.get(overview_url(publish(settled))).text
    assert all(reverse(name, args=[settled.pk]) in page for name in ("desk_correct", "desk_withdraw"))
    assert reverse("desk_describe", args=[settled.pk]) not in page


def test_an_imported_draft_can_be_read_and_changed(desk, version):
    draft = make_evaluation("Alpha", "YYNN", version, publish=False)
    assert "graded elsewhere" in desk.get(overview_url(draft)).text
    assert "Item b2" in desk.get(reverse("desk_answers", args=[draft.pk])).text
    url = reverse("desk_ruling", args=[draft.pk, "b.2"])
    form = {"ruling-value": "Y", "ruling-note": "Typed with care.", "reason": "The maker showed it."}
    refused = desk.post(url, form).text
    assert "Yes needs a link" in refused
    assert "Typed with care." in refused
    desk.post(url, form | {"ruling-url": LINK, "ruling-archived": ""})
    assert settled_marks(draft) == "YYNY"


def test_the_list_filters_by_stage_and_hands_drafts_to_publishing(desk, disputed, version):
    draft = make_evaluation("Beta", "YYNN", version, publish=False)
    url = reverse("admin:evaluations_evaluation_changelist")
    assert list(desk.get(url, {"stage": "ruling"}).context["cl"].result_list) == [disputed]
    response = desk.post(url, {"action": "publish", "_selected_action": [draft.pk], "index": 0})
    assert response.url == f"{reverse('desk_publish')}?evaluations={draft.pk}"


def test_the_public_record_shows_agreement_rulings_and_the_reply(disputed):
    make_ruling(disputed, "a.2", "N", reason="Overtaken.")
    make_ruling(disputed, "a.2", "Y", reason="It is <b>on</b> by default.")
    key = invite_maker(actor=OPERATOR, evaluation=disputed, days=7)
    submit_reply(key=key, texts={"": "Thanks.", "b.1": "See <script>."})
    assert record_of(disputed) == ""
    record = record_of(publish(disputed))
    assert "agreed on 3 of 4 answers (Cohen’s κ = 0.64)" in record
    assert "It is &lt;b&gt;on&lt;/b&gt; by default." in record
    assert "Overtaken." not in record
    assert all(text in record for text in ("The maker was asked", "Thanks.", "See &lt;script&gt;."))


def test_the_public_record_says_when_the_maker_was_not_asked_or_did_not_reply(settled, version):
    assert "was not asked" in record_of(make_evaluation("Beta", "YYNN", version))
    invite_maker(actor=OPERATOR, evaluation=settled, days=7)
    record = record_of(publish(settled))
    assert "No reply came" in record
    assert f"could reply until {settled.date}" in record
    assert "One grader answered" in record


def test_pages_make_as_many_queries_for_a_large_index_as_for_a_small_one(desk, editor, grader):
    def measure(label, size):
        version = make_version(label, axes=size, items_per_axis=2)
        for number in range(size):
            make_evaluation(f"Agent {label}-{number}", "YN" * size, version)
        evaluation = start(version, editor, grader, name=f"Agent {label}-0", from_last=True)
        start(version, editor, name=f"Idle {label}")
        seat = grade(evaluation, editor, "YY" * size, then_submit=False)
        urls = ["/admin/", seat.get_absolute_url(), reverse("desk_submit", args=[seat.pk])]
        counts = [count_queries(lambda url=url: desk.get(url)) for url in urls]
        grade(evaluation, editor, "YY" * size)
        grade(evaluation, grader, "NY" * size)
        for item in version.scheme.items[::2]:
            make_ruling(evaluation, item, "N")
        key = invite_maker(actor=OPERATOR, evaluation=evaluation, days=1)
        submit_reply(key=key, texts=dict.fromkeys(version.scheme.items, "We differ."))
        urls = [
            overview_url(evaluation),
            reverse("admin:evaluations_evaluation_changelist"),
            reverse("desk_disagreements", args=[evaluation.pk]),
            reverse("desk_answers", args=[evaluation.pk]),
            reverse("maker_reply", query={"key": key}),
        ]
        counts += [count_queries(lambda url=url: desk.get(url)) for url in urls]
        publish(evaluation)
        agreement = count_queries(lambda: desk.get(reverse("desk_agreement")))
        return [*counts, agreement, count_queries(lambda: record_of(evaluation))]

    assert measure("1", 2) == measure("2", 5)


def test_saving_untouched_sources_of_several_lines_makes_no_entry(client, version, grader, editor):
    evaluation = start(version, grader, sources="The manual.\nThe code.")
    size = log_size()
    client.force_login(editor)
    response = client.post(
        reverse("desk_describe", args=[evaluation.pk]), {"sources": "The manual.\r\nThe code."}
    )
    assert (response.status_code, log_size()) == (302, size)
