"""What the site says of its own record is so."""

import pytest
from django.urls import reverse

from evaluations.audit.redaction import redact
from evaluations.audit.self_audit.running import data_problems
from evaluations.grading.agreement import edition_of
from evaluations.grading.assigning import carry_forward, send_back
from evaluations.grading.replies import invite_maker, replies_to
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.challenges import correction_since, uphold_challenge
from evaluations.publishing.preview import preview_of
from evaluations.viewpoint import Viewpoint
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.models import Body
from ledger.reading import log_size
from methodology.actions import publish_translation
from methodology.checklist import checklist_of
from methodology.specs import TranslationSpec
from tests.factories import day, make_correction, make_evaluation, make_version
from tests.grading.steps import LINK, finished, grade, make_ruling, publish, save, start, submit
from tests.publishing.sending import make_challenge

SECRET = "A private detail that must go."


@pytest.fixture
def version(db):
    return make_version()


@pytest.fixture
def desk(client, editor):
    client.force_login(editor)
    return client


def graded(version, *graders, name="Alpha", **subject):
    evaluation = start(version, *graders, name=name, **subject)
    for grader in graders:
        grade(evaluation, grader, "YYNN", note=SECRET)
    return publish(evaluation)


def regrade(source, *graders, **options):
    newer = make_version("2.0")
    [heir] = carry_forward(actor=OPERATOR, agents=[source.agent], version=newer, graders=graders, **options)
    return heir


def entry_of(evaluation, key="a.1"):
    return evaluation.answers.get(item__key=key).entry_id


@pytest.mark.parametrize(
    ("was", "typed", "kept"),
    [
        ("model-labelled", "", "model-labelled"),
        ("model-labelled", "Our staff", "Our staff"),
        ("Our staff", "", ""),
    ],
)
def test_carrying_forward_keeps_model_labelled(version, grader, was, typed, kept):
    source = make_evaluation("Alpha", "YYNN", version, provenance=was)
    assert regrade(source, grader, provenance=typed).provenance == kept
    assert start(version, grader, from_last=True, provenance=typed).provenance == kept


def test_an_edition_counts_only_blind_answers_that_still_stand(version, grader, other_grader):
    source, withdrawn = (graded(version, grader, other_grader, name=name) for name in ("Alpha", "Beta"))
    before = Viewpoint(size=log_size())
    withdraw_evaluation(actor=OPERATOR, evaluation=withdrawn, reason="The wrong product.")
    assert (edition_of(version, before).agreement.total, edition_of(version).agreement.total) == (8, 4)

    heir = regrade(source, grader, other_grader)
    grade(heir, grader, "YYYN", note=SECRET)
    grade(heir, other_grader, "YNYN", note=SECRET)
    make_ruling(heir, "a.2", "N")
    # Only on b.1 did both put aside the answer that they were handed.
    assert edition_of(publish(heir).version).agreement.total == 1


def test_redacted_text_does_not_come_back_with_a_regrade(version, grader, client):
    source = graded(version, grader)
    heir = regrade(source, grader)
    seat = grade(heir, grader, "YYNN", note=SECRET)
    send_back(actor=OPERATOR, assignment=seat, reason="Say more.")
    save(seat, "a.1", finished("Y", "And a private detial that must go, too."))
    submit(seat)
    make_ruling(heir, "a.1", "Y", note=SECRET)
    key = invite_maker(actor=OPERATOR, evaluation=heir, days=7)

    assert len(redact(actor=OPERATOR, seqs=[entry_of(source)], reason="Private.")) == 4

    # The same words stand under the three other items, and are no copy of this entry.
    assert client.get(reverse("maker_reply", query={"key": key})).text.count(SECRET) == 3
    publish(heir)
    bodies = [bytes(content) for content in Body.objects.values_list("content", flat=True)]
    assert not [body for body in bodies if b"must go" in body and b'"item":"a.1"' in body]
    for evaluation in (source, heir):
        answers = client.get(f"/api/v1/evaluations/{evaluation.pk}").json()["answers"]
        assert [(each["redacted"], each["note"]) for each in answers[:2]] == [(True, ""), (False, SECRET)]
        assert "Redacted" in client.get(reverse("challenge", args=[evaluation.pk, "a.1"])).text
    assert not list(data_problems())


def test_a_redaction_spares_a_new_note_and_other_agents(version, grader):
    source = graded(version, grader)
    heir, stranger = regrade(source, grader), start(version, grader, name="Beta")
    grade(heir, grader, "YYNN", note="My own words, on the same link.")
    grade(stranger, grader, "YYNN", note=SECRET)
    assert len(redact(actor=OPERATOR, seqs=[entry_of(source)], reason="Private.")) == 1


def test_a_redacted_description_does_not_come_back_with_a_regrade(version, grader):
    source = graded(version, grader, sources=SECRET)
    heir = regrade(source, grader)
    redact(actor=OPERATOR, seqs=[source.entry_id], reason="Private.")
    heir.refresh_from_db()
    assert heir.sources == ""


def test_other_places_are_named_and_a_shared_link_is_no_copy(version, desk):
    def noted(name, note):
        evaluation = make_evaluation(name, "YYNN", version)
        return make_correction(evaluation, "a.2", "Y", reason="Typo.", note=note, evidence=[LINK]).entry_id

    seq, _linking, _copy = noted("Alpha", SECRET), noted("Beta", "Other words."), noted("Gamma", SECRET)
    page = desk.get(reverse("desk_redact", args=[seq]))
    assert [(place, repeat.is_shared_link) for repeat, place in page.context["places"]] == [
        ("Link or note mended · Gamma · Item a2", False),
        ("Link or note mended · Beta · Item a2", True),
    ]
    assert page.text.index("The same words") < page.text.index("Only the same link")


def test_a_challenge_is_upheld_only_once_what_it_asks_is_mended(version):
    evaluation = make_evaluation("Alpha", "YNYN", version)
    (for_yes, _link), (on_the_note, _link) = (
        make_challenge(evaluation, proposed=each) for each in ("Y", "stands")
    )
    make_correction(evaluation, "a.2", "N", close_call=True)
    assert (correction_since(for_yes), correction_since(on_the_note)) == (None, None)

    linked = make_correction(evaluation, "a.2", "N", evidence=[LINK])
    assert uphold_challenge(actor=OPERATOR, challenge=on_the_note).correction == linked
    with pytest.raises(Refused, match="asks for another one"):
        uphold_challenge(actor=OPERATOR, challenge=for_yes)

    make_correction(evaluation, "a.2", "Y")
    make_correction(evaluation, "a.2", "N")
    assert correction_since(for_yes) is None
    answered = make_correction(evaluation, "a.2", "Y")
    make_correction(evaluation, "a.2", "Y", note="A better note.")
    assert uphold_challenge(actor=OPERATOR, challenge=for_yes).correction == answered


@pytest.mark.parametrize("first_version", ["", "1.2"])
def test_the_same_answers_later_are_no_change_in_the_product(version, client, first_version):
    make_evaluation("Alpha", "YNYN", version, product_version=first_version)
    make_evaluation("Alpha", "YNYN", version, day(5))
    page = client.get("/agents/alpha/").text
    assert "Graded again, with the same answers" in page
    assert "The product changed" not in page


def test_what_a_later_evaluation_leaves_unnamed_is_no_change_in_the_product(version, client):
    make_evaluation("Alpha", "YNYN", version, product_version="1.2", front_end="Terminal")
    make_evaluation("Alpha", "YNYN", version, day(5), product_version="1.2")
    make_evaluation("Alpha", "YNYN", make_version("2.0"), day(6))
    moves = client.get("/agents/alpha/").context["moves"]
    assert [move.cause.name for move in moves] == ["FIRST", "REGRADED", "METHODOLOGY"]


def test_an_empty_translation_is_none(version):
    def translate(**wording):
        spec = TranslationSpec.checked({"language": "ko", **wording})
        publish_translation(actor=OPERATOR, version=version, spec=spec)
        return checklist_of(version, "ko").language

    for nothing in ({}, {"text": "  ", "items": {"a.1": {"title": ""}}}):
        with pytest.raises(Refused, match="Nothing is translated"):
            translate(**nothing)
    assert translate(text="본문") == "ko"
    assert translate(items={"a.1": {}}) == "en"


def test_a_reply_is_thanked_only_if_it_says_something(version, grader, client):
    evaluation = start(version, grader)
    grade(evaluation, grader, "YYNN")
    url = reverse("maker_reply", query={"key": invite_maker(actor=OPERATOR, evaluation=evaluation, days=7)})
    page = client.post(url, {"reply-a.1": " \r\n"}, follow=True).text
    assert "nothing new to send" in page
    assert "Thank you" not in page

    # A browser counts a line break as one character, and sends two.
    typed = "\n".join(["x" * 48] * 101) + "x" * 50
    assert len(typed) == 4998
    sent = typed.replace("\n", "\r\n")
    assert "Thank you" in client.post(url, {"reply-a.1": sent}, follow=True).text
    assert replies_to(evaluation)["a.1"].text == typed
    assert "nothing new" in client.post(url, {"reply-a.1": sent, "initial-reply-a.1": sent}).text


def test_what_was_not_changed_is_not_called_recorded(version, desk):
    agent = make_evaluation("Alpha", "YNYN", version).agent
    settings = {"language": "en", "time_zone": "UTC", "en-name": "Index"}
    assert "recorded in the ledger" in desk.post(reverse("desk_settings"), settings, follow=True).text
    size = log_size()
    for url, form in [
        (reverse("desk_agent", args=[agent.pk]), {"name": "Alpha", "reason": "None."}),
        (reverse("desk_settings"), settings),
    ]:
        assert [str(said) for said in desk.post(url, form, follow=True).context["messages"]] == [
            "Nothing was changed."
        ]
    assert log_size() == size


def test_the_preview_counts_every_agent_that_will_stand_unranked(version, desk):
    make_evaluation("Alpha", "YNYN", version)
    second = make_version("2.0")
    make_evaluation("Beta", "YNYN", second)
    drafts = [
        make_evaluation("Gamma", "YNYN", second, publish=False),
        make_evaluation("Delta", "YYYN", make_version("3.0"), publish=False),
    ]
    assert preview_of(drafts).unranked == 3
    page = desk.get(reverse("desk_publish"), {"evaluations": [draft.pk for draft in drafts]}).text
    assert "3 agents have not been graded under it" in page
    assert "Axis a 100.0 · Axis b 50.0" in page
