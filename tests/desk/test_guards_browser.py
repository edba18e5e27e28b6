"""Two tabs, slow replies and expired sign-ins, as an editor meets them."""

import time

import pytest
from django.contrib.sessions.models import Session
from django.core.handlers.base import BaseHandler
from django.urls import reverse
from django_otp.oath import totp
from django_otp.plugins.otp_static.models import StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from evaluations.grading.models import Ruling
from evaluations.models import Agent, Evaluation, Withdrawal
from evaluations.outcomes.models import Erasure, Stream
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.publishing.models import Challenge
from ledger.actors import OPERATOR
from methodology.drafting import copy_version
from methodology.versions import published_versions, spec_of
from tests.accessibility import assert_accessible
from tests.factories import make_correction, make_evaluation, make_version
from tests.grading import steps
from tests.journeys.people import PASSWORD, Person
from tests.outcomes.streams.sending import send, timed

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.django_db(transaction=True)]

CHANGED = "Nothing was stored, because something changed"
SCORES = "Item,{}\na.1,Y\na.2,N\nb.1,Y\nb.2,Y"


class Tab(Person):
    def open(self, name, *args, **query):
        self.page.goto(self.site + reverse(name, args=args, query=query))

    def upload(self, text):
        file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": text.encode()}
        self.page.locator("[type=file]").set_input_files(file)

    def click_twice(self, name):
        """Far enough apart that the browser sends the form twice, and drops the first reply."""
        button = self.page.get_by_role("button", name=name).first
        button.evaluate("button => { button.click(); setTimeout(() => button.click(), 250); }")

    def value_of(self, label):
        return self.page.get_by_role("textbox", name=label).last.input_value()


@pytest.fixture
def new_tab(context, live_server, client, editor):
    client.force_login(editor)
    context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}])

    def opened(*address, **query):
        tab = Tab(context.new_page(), "about:blank")
        tab.site = live_server.url
        tab.open(*address, **query)
        return tab

    return opened


@pytest.fixture
def slow_posts(monkeypatch):
    """Makes each POST slow. Gives the list of those that reach the server."""
    arrived, get_response, resolve = [], BaseHandler.get_response, BaseHandler.resolve_request

    def noted(handler, request):
        arrived.extend([request.path] * (request.method == "POST"))
        return get_response(handler, request)

    def slowly(handler, request):
        time.sleep(0.8 * (request.method == "POST"))
        return resolve(handler, request)

    monkeypatch.setattr(BaseHandler, "get_response", noted)
    monkeypatch.setattr(BaseHandler, "resolve_request", slowly)
    return arrived


def test_a_confirmation_acts_only_on_what_it_showed(new_tab):
    first = make_version()
    agent = make_evaluation("Alpha", "YYNN", first).agent
    tab = new_tab("desk_import")
    tab.upload(SCORES.format("Gamma"))
    tab.page.get_by_label("Publish them at once").check()
    tab.click("Preview")
    other = new_tab("desk_publish_version", copy_version(actor=OPERATOR, source=first, label="1.1").pk)
    other.fill({"Change note": "The same."})
    other.click("Publish this version")
    tab.click("Confirm and publish")
    tab.reads(CHANGED, "The front page’s methodology afterwards: 1.1", "under methodology 1.1")
    assert Evaluation.objects.count() == 1

    last_two = [make_evaluation(name, "YYYY", published_versions().last()) for name in ("Alpha", "Beta")]
    for each, evaluation in zip((tab, other), last_two, strict=True):
        each.open("desk_withdraw", evaluation.pk)
    for each in (other, tab):
        each.fill({"Reason": "Graded too soon."})
        each.click("Withdraw for good")
    tab.reads(CHANGED, "the front page will return to 1.0")
    assert (tab.value_of("Reason"), Withdrawal.objects.count()) == ("Graded too soon.", 1)

    lines = [line | {"why": f"boom {number}"} for number, line in enumerate(timed("F" * 21))]
    tab.open("admin:outcomes_stream_redaction", send(agent, lines).stream_id)
    tab.fill({"Text to look for": "boom 12", "Reason": "A secret."})
    tab.click("Find the lines")
    tab.fill({"Text to look for": "boom"})
    tab.click("Erase their texts")
    tab.reads(CHANGED, "Lines found: 21")
    assert not Erasure.objects.exists()
    tab.click("Erase their texts")
    tab.reads("Lines whose texts were erased: 21")

    for each in (tab, other):
        each.open("desk_settings")
    other.fill({"Name": "Our index", "Licence of the data": "CC0"})
    other.click("Save")
    tab.fill({"Introduction": "What we grade."})
    tab.click("Save")
    tab.reads(CHANGED, "Licence of the data: CC0")
    assert tab.value_of("Licence of the data") == "CC0"


def test_twice_is_once(new_tab, slow_posts, editor):
    version = make_version()
    draft = copy_version(actor=OPERATOR, source=version, label="2.0")
    tab = new_tab("desk_add_part", draft.pk, "item")
    tab.fill({"Title": "A new item"})
    tab.click_twice("Save")
    tab.reads("Saved: A new item")
    assert (len(slow_posts), draft.item_set.count()) == (2, 5)

    tab.open("desk_import")
    tab.upload(SCORES.format("Alpha"))
    tab.click("Preview")
    tab.click_twice("Confirm and save")
    tab.reads("Imported. Published: 0. Drafts: 1.")

    evaluation = Evaluation.objects.get()
    tab.open("desk_invite", evaluation.pk)
    tab.click("Make the link")
    link = tab.page.locator("#private-link").inner_text()
    tab.page.reload()
    tab.reads(link)
    assert evaluation.invitations.get().is_open

    tab.open("second_factor")
    tab.fill({"Code": f"{totp(TOTPDevice.objects.get().bin_key):06}"})
    tab.click_twice("Continue")
    tab.reads("Your recovery codes")
    tab.page.reload()
    tab.reads(*StaticToken.objects.values_list("token", flat=True))
    tab.click("I have saved them")
    tab.reads("Import a sheet")


def test_typing_survives(new_tab, grader, other_grader):
    version = make_version()
    disputed = steps.start(version, grader, other_grader)
    steps.grade(disputed, grader, "YYYY")
    steps.grade(disputed, other_grader, "NNYY")
    tab = new_tab("desk_disagreements", disputed.pk)
    other = new_tab("desk_disagreements", disputed.pk)
    for box, reason in zip(tab.page.get_by_role("textbox").all(), ("First.", "Second."), strict=True):
        box.fill(reason)
    tab.click("Uphold grader")
    tab.reads("1 disagreement waits")
    assert tab.value_of("Reason") == "Second."
    other.fill({"Reason": "I differ."})
    other.click("Uphold other-grader")
    other.reads(CHANGED, "The ruling: Yes")
    assert (other.value_of("Reason"), Ruling.objects.count()) == ("I differ.", 1)

    draft = copy_version(actor=OPERATOR, source=version, label="2.0")
    tab.open("desk_version_text", draft.pk)
    Session.objects.all().delete()
    tab.fill({"Text": "An hour of writing."})
    tab.reads("Your sign-in has expired")
    tab.does_not_read("Password")
    tab.click("Save")
    tab.reads("Not saved yet", "An hour of writing.")
    assert_accessible(tab.page)
    other.open("admin:login")
    other.fill({"Username": "editor", "Password": PASSWORD})
    other.click("Log in")
    tab.click("Send it again")
    draft.refresh_from_db()
    assert draft.text == "An hour of writing."

    evaluation = make_evaluation("Beta", "YNNN", version)
    tab.open("challenge", evaluation.pk, "a.2")
    tab.page.get_by_label("Yes", exact=True).check()
    tab.fill({"Why?": "The manual says so."})
    make_correction(evaluation, "a.2", "N", note="Looked again.")
    tab.click("Send the challenge")
    tab.reads(CHANGED, "Looked again.")
    assert tab.value_of("Why?") == "The manual says so."
    withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Graded too soon.")
    tab.click("Send the challenge")
    tab.reads("This was not sent.", "The manual says so.")
    assert not Challenge.objects.exists()


def test_what_cannot_be_undone_is_reviewed_first(new_tab):
    old = make_version(text="How we grade.", selfcheck=[{"item": "a.1", "question": "Does it?"}])
    agent = make_evaluation("Alpha", "YYNN", old).agent
    tab = new_tab("desk_import")
    tab.upload(SCORES.format("Alpah"))
    tab.click("Preview")
    tab.choose({"No agent is called “Alpah”": "Alpha"})
    tab.click("Preview with these matches", "Confirm and save")
    assert (Agent.objects.get(), agent.evaluations.count()) == (agent, 2)

    tab.open("desk_import", kind="methodology")
    tab.upload("Axis,Item\nAxis a,Item a1\nAxis a,Item a2\nAxis b,Item b1\nAxis b,A new one")
    tab.page.get_by_label("Publish it at once").check()
    tab.page.get_by_label("Keep what a sheet leaves out").uncheck()
    tab.click("Preview")
    tab.reads("leaves out parts of methodology 1.0: the text, the self-check", "What changed since 1.0")
    assert_accessible(tab.page)
    tab.page.get_by_label("Keep what a sheet leaves out").check()
    tab.click("Preview again", "Confirm and publish")
    tab.reads("Say what changed")
    tab.does_not_read("leaves out parts")
    tab.fill({"Change note": "One item is new."})
    tab.click("Confirm and publish")
    new = published_versions().last()
    assert (new.label, new.change_note, new.text) == ("2.0", "One item is new.", "How we grade.")
    assert (spec_of(new).selfcheck, spec_of(new).axes[0]) == (spec_of(old).selfcheck, spec_of(old).axes[0])

    stream = send(agent, timed("PF", why="A reason")).stream
    tab.open("admin:outcomes_stream_change", stream.pk)
    tab.click("Publish this stream")
    tab.reads("This cannot be undone", "A reason")
    assert_accessible(tab.page)
    send(agent, timed("F", start=2))
    tab.click("Publish for good")
    tab.reads(CHANGED, "Lines: 3")
    tab.click("Cancel", "Discard it and its lines")
    assert Stream.objects.get().entry_id is None
    tab.click("Discard for good")
    assert not Stream.objects.exists()
