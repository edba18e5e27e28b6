"""An erased note stays erased, as an editor, a maker and a reader see it."""

import pytest
from django.urls import reverse

from evaluations.grading.assigning import carry_forward
from evaluations.grading.replies import invite_maker
from ledger.actors import OPERATOR
from tests.factories import make_version
from tests.grading.steps import finished, grade, publish, save, start, submit
from tests.journeys.people import Person

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
SECRET = "A private detail that must go."


def test_a_note_is_redacted_while_its_regrade_waits_in_another_tab(context, live_server, editor, grader):
    def submit_with_the_note(evaluation):
        seat = grade(evaluation, grader, "YYNN", then_submit=False)
        save(seat, "a.1", finished("Y", SECRET))
        submit(seat)
        return evaluation

    def tab(path):
        return Person(context.new_page(), live_server.url + path)

    source = publish(submit_with_the_note(start(make_version(), grader, provenance="model-labelled")))
    [heir] = carry_forward(
        actor=OPERATOR, agents=[source.agent], version=make_version("2.0"), graders=[grader]
    )
    key = invite_maker(actor=OPERATOR, evaluation=submit_with_the_note(heir), days=7)
    maker = tab(reverse("maker_reply", query={"key": key}))
    maker.reads(SECRET)

    redacting = tab("/").sign_in("editor")
    publishing = tab(f"{reverse('desk_publish')}?evaluations={heir.pk}")
    seq = source.answers.get(item__key="a.1").entry_id
    redacting.page.goto(live_server.url + reverse("desk_redact", args=[seq]))
    redacting.reads("Check submitted · Alpha · Item a2 Only the same link")
    redacting.fill({"Public reason": "It named a private person."})
    redacting.click("Erase the text for good")
    redacting.reads("2 entries were redacted.")

    maker.click("Send the reply")
    maker.reads("There is nothing new to send.")
    maker.does_not_read(SECRET)
    publishing.page.reload()
    publishing.click("Publish and move the front page")
    publishing.reads("Published: Alpha.")
    reader = tab("/agents/alpha/")
    reader.reads("Model-labelled", "Redacted")
    reader.does_not_read(SECRET)
