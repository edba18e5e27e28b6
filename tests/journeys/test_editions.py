"""Whole editions in Chromium, through the pages alone."""

import subprocess

import pytest

from evaluations.audit.self_audit.running import run_self_audit
from tests.factories import make_evaluation, make_version
from tests.journeys.people import EVIDENCE
from tests.processes import BIN

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def assert_audits_pass(live_server):
    verified = subprocess.run([BIN / "trustindex", "verify", live_server.url], capture_output=True, text=True)
    assert verified.returncode == 0, verified.stderr
    assert run_self_audit().problems == []


def revise_the_methodology(editor):
    editor.go_to("Methodology")
    editor.click("1.0", "Copy to a draft")
    editor.fill({"Version": "2.0"})
    editor.click("Start the draft", "Item a2")
    editor.fill({"Yes when": "It is shown, and on by default."})
    editor.click("Save", "Review and publish")
    editor.reads("What changed since 1.0", "on by default")
    editor.fill({"Change note": "Defaults now matter."})
    editor.click("Publish this version")


def grade_blind(editor, first, second):
    editor.go_to("Desk")
    editor.click("Start an evaluation")
    editor.choose({"Agent": "Ash", "Grader": "grader", "Second grader": "other-grader"})
    editor.fill({"Product version": "7.1"})
    editor.click("Start")
    for grader, name, on_a2 in ((first, "grader", "Yes"), (second, "other-grader", "No")):
        grader.sign_in(name).click("Ash")
        grader.does_not_read("Seen by grader")
        for title, answer in {"Item a1": "Yes", "Item a2": on_a2, "Item b1": "No", "Item b2": "No"}.items():
            grader.answer(title, answer, f"Seen by {name}.")
        grader.submit_answers()


def rule_and_hear_the_maker(editor, arrive):
    editor.go_to("Desk")
    editor.click("Rule on the disagreements")
    editor.reads("1 disagreement waits", "Seen by grader.", "Seen by other-grader.")
    editor.fill({"Reason for the ruling": "The setting is on by default."})
    editor.click("Uphold grader: Yes", "Back to the evaluation", "Ask the maker to reply", "Make the link")

    maker = arrive(editor.page.locator("#private-link").inner_text())
    maker.fill({"Your reply on “Item b1”": "It ships next month."})
    maker.click("Send the reply")
    maker.reads("The editors have your reply")

    editor.click("Back to the evaluation", "Read the reply")
    editor.reads("It ships next month.")


def challenge_and_correct(reader, editor):
    reader.click("Challenge this", within=reader.page.get_by_role("article").filter(has_text="Item b2"))
    reader.page.get_by_role("radio", name="Yes").check()
    reader.fill({"Why?": "See page 4.", "Links to evidence": EVIDENCE, "How to reach you": "me@example.org"})
    reader.click("Send the challenge")
    reader.reads("Your challenge is waiting")

    editor.go_to("Desk")
    editor.click("Item b2", "Accept and draft the correction")
    editor.fill({"Note": "Page 4 shows it.", "Reason": "Both graders missed page 4."})
    editor.click("Preview", "Publish the correction")

    reader.page.reload()
    reader.reads("Your challenge was upheld", "Both graders missed page 4.")


def test_an_edition_from_a_new_methodology_to_a_readers_correction(
    arrive, live_server, editor, grader, other_grader
):
    make_evaluation("Ash", "YNNN", make_version())
    editor, reader = arrive().sign_in("editor"), arrive()
    revise_the_methodology(editor)
    grade_blind(editor, arrive(), arrive())
    rule_and_hear_the_maker(editor, arrive)
    reader.sees_ranking(("Ash", "25.0"))

    editor.go_to("Desk")
    editor.click("Ash", "Preview and publish")
    editor.reads("This will move the front page from methodology 1.0 to 2.0.")
    editor.click("Publish and move the front page")
    reader.sees_ranking(("Ash", "50.0"))
    reader.click("Ash", within=reader.page.get_by_role("table"))
    reader.reads("agreed on 3 of 4 answers (Cohen’s κ = 0.50)", "on by default.", "It ships next month.")

    challenge_and_correct(reader, editor)
    reader.sees_ranking(("Ash", "75.0"))
    reader.go_to("Corrections")
    reader.reads("Item b2", "Both graders missed page 4.", "50.0", "75.0")
    reader.does_not_read("me@example.org")
    reader.click("Ledger entry")
    reader.reads("Both graders missed page 4.")
    reader.go_to("Methodology")
    reader.reads("Defaults now matter.", "It is shown, and on by default.")
    assert_audits_pass(live_server)


def set_up_an_index(editor):
    editor.click("Describe the index")
    editor.choose({"own language": "English", "Time zone": "Asia/Seoul"})
    editor.fill({"Name": "Kitchen Robot Index", "Introduction": "Which robots can be left alone."})
    editor.click("Save", "Write a methodology")
    editor.fill({"Version": "2027"})
    editor.click("Start the draft", "Add an axis")
    editor.fill({"Title": "Safety", "Add items": "Stops when touched\nTurns the gas off"})
    editor.click("Save", "Review and publish", "Publish this version")
    editor.go_to("Desk")
    editor.click("Add an agent")
    editor.fill({"Name": "Whisk"})
    editor.click("Save")
    editor.go_to("Desk")
    editor.click("Add graders")
    editor.fill({"Username": "taster", "Password:": "a long enough phrase"})
    editor.fill({"Password confirmation": "a long enough phrase"})
    editor.click("Save")


@pytest.mark.quick
def test_someones_own_index_from_an_empty_site_to_its_first_correction(arrive, live_server, editor):
    editor = arrive().sign_in("editor")
    set_up_an_index(editor)
    editor.go_to("Desk")
    editor.click("Start an evaluation")
    editor.choose({"Agent": "Whisk", "Grader": "taster"})
    editor.click("Start")

    grader = arrive().sign_in("taster", "a long enough phrase")
    grader.click("Whisk")
    grader.answer("Stops when touched", "Yes", "Tried it.")
    grader.answer("Turns the gas off", "Yes", "The manual says so.")
    grader.submit_answers()

    editor.page.reload()
    editor.click("Preview and publish", "Publish")
    reader = arrive()
    reader.reads("Kitchen Robot Index", "Which robots can be left alone.")
    reader.sees_ranking(("Whisk", "100.0"))

    editor.go_to("Evaluations")
    editor.click("Whisk", "Correct")
    editor.page.get_by_label("Turns the gas off").check()
    editor.click("Continue")
    editor.page.get_by_role("radio", name="Not shown").check()
    editor.fill({"Note": "Not in this model’s manual.", "Reason": "We read another model’s manual."})
    editor.click("Preview", "Publish the correction")

    reader.sees_ranking(("Whisk", "50.0"))
    reader.go_to("Corrections")
    reader.reads("Turns the gas off", "We read another model’s manual.")
    reader.click("Ledger entry")
    reader.reads("KST")
    assert_audits_pass(live_server)
