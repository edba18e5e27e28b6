"""A month of a small index in Chromium, with every mail that a real SMTP server gets."""

import re

import pytest

from evaluations.models import TrialCheck
from tests.journeys.people import EVIDENCE
from tests.journeys.test_editions import assert_audits_pass
from tests.mail.steps import next_day, post_round
from tests.tried.reports import make_tried_version, report_for

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.django_db(transaction=True)]

DIGEST = ("editor@example.org", "1 new thing waits at the desk")


def report(version, released, **verdicts):
    package = {"source": "npm", "name": "ada", "hash": "0", "released": released}
    return report_for("ada", version, package=package, **verdicts)


def delivered(smtp, *expected):
    """These mails arrive, and no other."""
    mails = post_round(smtp)
    assert [(mail.to, mail["Subject"].partition("] ")[2]) for mail in mails] == list(expected)
    return mails


def follow_link(person, mail):
    person.page.goto(re.search(r"http://\S+", mail.text)[0])


def nominate(reader):
    reader.click("Suggest an agent")
    reader.fill({"name": "Ada", "Links": EVIDENCE, "How to reach you": "fan@example.org"})
    reader.upload("Lab report", report_for("ada", boundary="pass"))
    reader.click("Send the nomination")
    reader.reads("Your nomination is waiting", "Supplied by its sender")


def accept_and_try(editor):
    editor.reads("Supplied by its sender", "counts as no trial")
    editor.click("Accept and start a draft")
    editor.choose({"Grader": "grader"})
    editor.click("Start")
    assert not TrialCheck.objects.exists()
    editor.click("Attach a lab report")
    editor.upload("Lab report", report("1.0", "2024-01-05"))
    editor.click("Attach", within=editor.page.locator("#content form"))


def grade_the_release(editor):
    editor.upload("Lab report", report("2.0", None, boundary="pass"))
    editor.click("See what moved")
    assert "Item a2" in editor.page.locator("#preview").inner_text()
    editor.click("Publish", within=editor.page.locator("#preview"))
    editor.reads("Published: Ada 2.0", "Nothing waits for an editor")


def challenge(reader):
    reader.click("Ada", within=reader.page.get_by_role("table"))
    reader.click("Challenge this", within=reader.page.get_by_role("article").filter(has_text="Item b2"))
    reader.page.get_by_role("radio", name="Yes").check()
    reader.fill(
        {"Why?": "My own words.", "Links to evidence": EVIDENCE, "How to reach": "critic@example.org"}
    )
    reader.click("Send the challenge")
    reader.reads("Your challenge is waiting")


def test_a_month_of_an_index(arrive, live_server, settings, smtp, addresses):
    settings.SITE_URL_IN_MAIL = live_server.url
    make_tried_version()
    reader, editor, grader = arrive(), arrive().sign_in("editor"), arrive().sign_in("grader")
    delivered(smtp)

    nominate(reader)
    follow_link(editor, *delivered(smtp, DIGEST))
    accept_and_try(editor)
    follow_link(grader, *delivered(smtp, ("grader@example.org", "You have an evaluation to grade")))
    grader.answer("Item b2", "No", "Not in the manual.")
    grader.submit_answers()
    delivered(smtp)

    next_day()
    follow_link(editor, *delivered(smtp, DIGEST))
    editor.click("Publish", within=editor.page.locator("#content form"))
    reader.page.reload()
    reader.click("Read the evaluation")
    reader.sees_ranking(("Ada", "25.0"))

    next_day()
    (digest,) = delivered(smtp, DIGEST)
    assert "Out of date: Ada 1.0" in digest.text
    follow_link(editor, digest)
    grade_the_release(editor)
    reader.sees_ranking(("Ada", "50.0"))
    next_day()
    delivered(smtp)

    smtp.stop()
    challenge(reader)
    delivered(smtp)
    editor.page.reload()
    editor.reads("1 mail has not been sent")
    smtp.start()
    follow_link(editor, *delivered(smtp, DIGEST))

    smtp.stop()
    editor.click("Accept and draft the correction")
    editor.fill({"Note": "Page 4 shows it.", "Reason": "We missed page 4."})
    editor.click("Preview", "Publish the correction")
    delivered(smtp)
    smtp.start()
    (ruling,) = delivered(smtp, ("critic@example.org", "Your challenge was upheld"))
    assert "We missed page 4." in ruling.text
    assert "My own words." not in ruling.text

    next_day()
    delivered(smtp)
    editor.go_to("Desk")
    editor.reads("Nothing waits for an editor")
    editor.does_not_read("has not been sent")
    reader.sees_ranking(("Ada", "75.0"))
    assert_audits_pass(live_server)
