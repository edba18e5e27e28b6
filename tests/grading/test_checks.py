import pytest
from django.urls import reverse

from evaluations.drafts import abandon_evaluation
from evaluations.grading.checks import Stale, save_check
from evaluations.grading.drafting import Draft
from evaluations.grading.models import Check
from ledger.actors import OPERATOR, actor_for
from ledger.errors import NotAllowed, Refused
from ledger.models import Entry
from ledger.reading import log_size
from methodology.models import Item
from tests.grading.steps import LINK, finished, grade, row_of, save, seat_of, settled_marks, start, submit

BLANK = Draft().fingerprint


@pytest.mark.parametrize(
    ("draft", "problem"),
    [
        (Draft(note="Hm."), "Choose an answer"),
        (Draft(value="Y", note="Surely."), "needs a link"),
        (Draft(value="N", note="  \n"), "where you looked"),
        (Draft(value="NA"), "does not allow N/A"),
        (finished("Y", evidence=[{"url": "javascript:alert(1)"}]), "is not a link"),
        (finished("Y", evidence=[{"url": LINK, "archived": "http://["}]), "is not a link"),
        (finished("Y", evidence=[{"archived": LINK}]), "needs its original"),
        (finished("Y", confirmed=False), "confirm it"),
    ],
)
def test_an_unfinished_answer_says_what_it_lacks(draft, problem):
    assert problem in draft.problem(Item())


def test_drafts_stay_out_of_the_ledger_and_submitting_seals_one_entry_for_each(seat, grader):
    size = log_size()
    grade(seat.evaluation, grader, "YYN-", then_submit=False)
    assert log_size() == size
    submit(seat)
    entries = [(e.kind, e.seal, e.facts) for e in Entry.objects.filter(seq__gte=size)]
    assert entries == [("check.submitted", seat.evaluation.seal, seat.evaluation.facts())] * 4
    assert settled_marks(seat.evaluation) == "YYN-"
    assert all(a.item.key.encode() in bytes(a.entry.body.content) for a in seat.evaluation.answers.all())


def test_a_half_typed_link_is_saved_but_cannot_be_submitted(seat, grader):
    grade(seat.evaluation, grader, "YYNN", then_submit=False)
    save(seat, "b.1", finished("Y", evidence=[{"url": "htt"}]))
    with pytest.raises(Refused, match="Unfinished items: 1, beginning with “Item b1”"):
        submit(seat)
    assert row_of(seat, "b.1").draft.evidence[0].url == "htt"


def test_a_stale_save_is_refused_and_a_repeated_one_is_not(seat, grader):
    common = {"actor": actor_for(grader), "assignment": seat, "item": row_of(seat, "a.1").item, "seen": BLANK}
    save_check(draft=finished("Y"), **common)
    save_check(draft=finished("Y"), **common)
    with pytest.raises(Stale) as stale:
        save_check(draft=finished("N"), **common)
    assert stale.value.newer == row_of(seat, "a.1").draft == finished("Y")


def test_only_its_own_grader_changes_a_check_and_only_while_it_is_open(pair, grader, other_grader, editor):
    seat = grade(pair, grader, "YYNN")
    item = row_of(seat, "a.1").item
    for intruder in (other_grader, editor):
        with pytest.raises(NotAllowed):
            save_check(actor=actor_for(intruder), assignment=seat, item=item, draft=Draft(), seen=BLANK)
    with pytest.raises(Refused, match="You have submitted"):
        save(seat, "a.1", finished("N"))
    abandon_evaluation(actor=OPERATOR, evaluation=pair, reason="Discontinued.")
    with pytest.raises(Refused, match="can no longer change"):
        save(seat_of(pair, other_grader), "a.1", finished("N"))


def test_na_is_offered_and_accepted_only_where_the_item_allows_it(starter, client, grader):
    items = list(Item.objects.all())
    seat = seat_of(start(items[0].version, grader), grader)
    client.force_login(grader)
    page = client.get(seat.get_absolute_url()).text
    offered = [item for item in items if f'name="item{item.pk}-value" value="NA"' in page]
    assert offered == [item for item in items if item.allows_na] != items
    strict = next(item for item in items if not item.allows_na)
    with pytest.raises(Refused, match="does not allow N/A"):
        save(seat, strict.key, finished("NA"))
    assert not Check.objects.exists()
    save(seat, offered[0].key, finished("NA"))
    assert Check.objects.get().value == "NA"


def fields(seat, key, seen=BLANK, **typed):
    prefix = f"item{row_of(seat, key).item.pk}"
    return {f"{prefix}-{name}": value for name, value in {"seen": seen, "confirmed": "on", **typed}.items()}


def test_the_plain_form_writes_only_what_changed_and_hands_back_what_it_could_not_save(client, seat, grader):
    client.force_login(grader)
    save(seat, "a.1", finished("Y"))
    save(seat, "a.2", finished("Y", note="From the newer tab."))
    stale = fields(seat, "a.2", value="N", note="From the stale tab.")
    fresh = fields(seat, "b.1", value="N", note="One\r\ntwo")
    page = client.post(seat.get_absolute_url(), fields(seat, "a.1") | stale | fresh).text
    assert all(text in page for text in ("From the newer tab.", "From the stale tab.", "were not saved"))
    assert [row_of(seat, key).draft.value for key in ("a.1", "a.2", "b.1")] == ["Y", "Y", "N"]
    assert row_of(seat, "b.1").draft.note == "One\ntwo"

    newer = row_of(seat, "a.2").draft.fingerprint
    client.post(seat.get_absolute_url(), fields(seat, "a.2", replace=newer) | stale)
    assert row_of(seat, "a.2").draft.note == "From the stale tab."


@pytest.mark.parametrize("typed", [{"value": "maybe"}, {"note": "\0"}, {"note": "x" * 50_001}])
def test_autosave_refuses_what_cannot_be_stored(client, seat, grader, typed):
    client.force_login(grader)
    response = client.post(
        reverse("desk_autosave", args=[seat.pk]), {"item": "a.1"} | fields(seat, "a.1", **typed)
    )
    assert response.status_code == 422
    assert not Check.objects.exists()


def test_a_grader_submits_only_the_answers_that_they_saw_and_only_once(client, seat, grader):
    client.force_login(grader)
    grade(seat.evaluation, grader, "YYNN", then_submit=False)
    url = reverse("desk_submit", args=[seat.pk])
    seen = client.get(url).context["worksheet"].fingerprint
    save(seat, "a.1", finished("N"))
    page = client.post(url, {"seen": seen}, follow=True)
    assert "something changed after this page was shown" in page.text
    for _click in range(2):
        client.post(url, {"seen": page.context["worksheet"].fingerprint})
    assert Entry.objects.filter(kind="check.submitted").count() == 4
