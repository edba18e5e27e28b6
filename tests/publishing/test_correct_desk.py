import pytest

from evaluations.models import Agent, Correction, Withdrawal
from evaluations.publishing.actions import publish_evaluation, withdraw_evaluation
from evaluations.publishing.inheritance import open_flags
from evaluations.standings import ranking
from ledger.actors import OPERATOR
from ledger.reading import log_size
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.publishing.sending import make_challenge

TO_YES = {
    "a.2-answer": "Y",
    "a.2-evidence": "https://example.org/a https://archive.example/a",
    "reason": "Missed.",
}


def previewed(desk, evaluation, fields, query="items=a.2"):
    """The preview, and a function that presses its Publish button."""
    url = f"/admin/desk/evaluations/{evaluation.pk}/correct/?{query}"
    data = {"based_on": desk.get(url).context["draft"].latest.entry_id, **fields}
    page = desk.post(url, data)
    return page, lambda **edits: desk.post(
        url, {**data, "publish": page.context["draft"].fingerprint(), **edits}
    )


def test_several_answers_are_corrected_once_after_the_scores_are_shown(desk, evaluation):
    fields = {**TO_YES, "b.2-answer": "NA", "date": "2024-01-05"}
    page, publish = previewed(desk, evaluation, fields, "items=a.2&items=b.2")
    assert page.context["effect"]["scores"][-1] == ("Overall", 50, 100)
    assert not Correction.objects.exists()
    assert publish().status_code == publish().status_code == 302
    correction = Correction.objects.get()
    assert (correction.date, correction.score.overall) == (day(5), 100)
    assert correction.answers.get(value="Y").evidence[0]["archived"] == "https://archive.example/a"


def test_a_note_alone_can_be_corrected(desk, evaluation):
    _, publish = previewed(
        desk, evaluation, {"a.2-answer": "N", "a.2-note": "One.\r\nTwo.", "reason": "Typo."}
    )
    publish()
    correction = Correction.objects.get()
    assert (correction.entry.facts["changes"], correction.answers.get().note) == ({}, "One.\nTwo.")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"reason": " "}, "required"),
        ({"date": "2999-01-01"}, "lies in the future"),
        ({"date": "2023-01-01"}, "is before"),
        ({"a.2-evidence": ""}, "Yes needs a link"),
        ({"a.2-evidence": "javascript:alert(1)"}, "is not a link"),
        ({"a.2-answer": "N", "a.2-evidence": ""}, "would change nothing"),
    ],
)
def test_a_bad_correction_names_its_problem(desk, evaluation, fields, problem):
    page, _ = previewed(desk, evaluation, TO_YES | fields)
    assert problem in page.text
    assert page.context["effect"] is None


def test_only_what_was_previewed_is_published(desk, evaluation):
    _, publish = previewed(desk, evaluation, TO_YES)
    assert "• Reason: Other." in publish(reason="Other.").text
    make_correction(evaluation, "a.2", "NA")
    assert "Another correction was published" in publish().text
    assert Correction.objects.count() == 1


def test_accepting_a_challenge_drafts_the_correction_that_upholds_it(desk, client, evaluation):
    challenge, link = make_challenge(evaluation, links="https://example.org/manual")
    query = f"items=a.2&upholds={challenge.pk}"
    assert query.replace("&", "&amp;") in desk.get(f"/admin/desk/challenges/{challenge.pk}/").text
    drafted = desk.get(f"/admin/desk/evaluations/{evaluation.pk}/correct/?{query}").context["draft"].items[0]
    assert (drafted["answer"].value(), drafted["evidence"].value()) == ("Y", "https://example.org/manual")
    _, publish = previewed(desk, evaluation, {**TO_YES, "upholds": challenge.pk}, query)
    assert publish().status_code == publish().status_code == 302
    assert "Your challenge was upheld" in client.get(link).text


def heir_of(source, date, publish=True):
    heir = make_evaluation("Alpha", "YNYN", source.version, date, publish=False)
    heir.answers.update(inherited_from=source)
    return publish_evaluation(actor=OPERATOR, evaluation=heir) if publish else heir


def flagged():
    return [(flag.heir.evaluation, flag.heir.item.key) for flag in open_flags()]


def test_each_heir_is_flagged_until_corrected_withdrawn_or_found_to_hold(desk, evaluation):
    child = heir_of(evaluation, day(2))
    grandchild = heir_of(child, day(3))
    draft = heir_of(grandchild, day(4), publish=False)
    make_evaluation("Alpha", "YNYN", evaluation.version, day(5))
    assert flagged() == []
    make_correction(evaluation, "a.2", "Y")
    assert flagged() == [(child, "a.2"), (grandchild, "a.2"), (draft, "a.2")]
    assert "Rule on it" in desk.get(f"/admin/desk/publish/?evaluations={draft.pk}").text
    form = desk.get(f"/admin/desk/evaluations/{child.pk}/correct/?items=a.2").context["draft"]
    assert (form.items[0]["answer"].value(), form.form["reason"].value()) == ("Y", "We misread the source.")
    make_correction(child, "a.2", "Y")
    withdraw_evaluation(actor=OPERATOR, evaluation=grandchild, reason="Wrong build.")
    (flag,) = open_flags()
    desk.post(f"/admin/desk/inherited/{flag.heir.pk}/stands/{flag.corrected.correction_id}/")
    assert flagged() == []


def test_a_withdrawal_warns_of_its_effect_and_happens_once(desk, evaluation):
    newer = make_evaluation("Beta", "YYYY", make_version("2.0"))
    url = f"/admin/desk/evaluations/{newer.pk}/withdraw/"
    assert "the front page will return to 1.0" in desk.get(url).text
    assert "will have no score" in desk.get(f"/admin/desk/evaluations/{evaluation.pk}/withdraw/").text
    assert desk.post(url, {"reason": ""}).context["form"].errors
    assert [desk.post(url, {"reason": "Wrong build."}).status_code for _ in range(2)] == [302, 302]
    assert (Withdrawal.objects.count(), ranking().version.label) == (1, "1.0")
    late = desk.post(
        url, {"reason": "A colleague’s reason.", "once": "1"}, headers={"Origin": "http://testserver"}
    )
    assert (late.status_code, "A colleague’s reason." in late.text) == (409, True)


def test_an_agent_is_added_and_renamed_through_the_ledger(desk, evaluation):
    size = log_size()
    url = desk.get("/admin/evaluations/agent/add/").url
    assert "already finds" in desk.post(url, {"name": "ALPHA"}).text
    assert "begins with http" in desk.post(url, {"name": "Beta", "url": "javascript:1"}).text
    assert "Beta" in desk.post(url, {"name": "Beta"}, follow=True).text
    url = desk.get(f"/admin/evaluations/agent/{evaluation.agent_id}/change/").url
    assert list(desk.post(url, {"name": "Gamma"}).context["form"].errors) == ["reason"]
    desk.post(url, {"name": "Gamma", "reason": "Its maker renamed it."})
    assert (Agent.objects.get(slug="alpha").name, log_size()) == ("Gamma", size + 2)
    assert "Gamma" in desk.get("/admin/evaluations/agent/?q=Alpha").text
    assert (
        desk.post(f"/admin/evaluations/agent/{evaluation.agent_id}/delete/", {"post": "yes"}).status_code
        == 403
    )


def test_too_many_items_at_once_are_refused_before_any_typing(desk):
    version = make_version(axes=1, items_per_axis=151)
    url = f"/admin/desk/evaluations/{make_evaluation('Alpha', 'Y' * 151, version).pk}/correct/"
    assert "at most 150 items" in desk.get(url, {"items": version.scheme.items}).text
