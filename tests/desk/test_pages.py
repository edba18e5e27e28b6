import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django import forms
from django.test import Client
from django.urls import reverse

from desk.forms import ReasonForm
from evaluations.publishing.statements import invite_statement
from ledger.actors import OPERATOR
from tests.factories import make_evaluation, make_version
from tests.grading.steps import overview_url, seat_of, start

TEMPLATES = Path(__file__).parents[2] / "templates"


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def links(client, url, selector):
    return [(link.text, link["href"]) for link in parsed(client.get(url).text).select(selector)]


def test_a_page_about_a_row_stands_under_it_in_its_section(client, editor):
    evaluation = make_evaluation("Ash", "YYNN", make_version())
    client.force_login(editor)
    url, section = (
        reverse("desk_withdraw", args=[evaluation.pk]),
        ("Evaluations", "/admin/evaluations/evaluation/"),
    )

    assert links(client, url, ".breadcrumbs a") == [
        ("Desk", "/admin/"),
        section,
        ("Ash", overview_url(evaluation)),
    ]
    assert links(client, url, ".desk-sections [aria-current]") == [section]
    assert links(client, url, "form .desk-actions a") == [("Cancel", overview_url(evaluation))]
    assert links(client, overview_url(evaluation), ".breadcrumbs a") == [("Desk", "/admin/"), section]
    assert links(client, reverse("desk_start"), "form .desk-actions a") == [("Cancel", section[1])]
    assert links(client, reverse("desk_settings"), "form .desk-actions a") == [("Cancel", "/admin/")]


def test_a_trail_leaves_out_what_its_reader_may_not_open(client, grader):
    seat = seat_of(start(make_version(), grader), grader)
    client.force_login(grader)
    assert links(client, seat.get_absolute_url(), ".breadcrumbs a") == [("Desk", "/admin/")]


def test_every_kind_of_field_is_drawn_with_its_label_its_help_and_its_error():
    class Mixed(ReasonForm):
        sure = forms.BooleanField(label="Sure", help_text="<b>Tick</b> it.")
        side = forms.ChoiceField(
            label="Side", choices=[("l", "Left")], widget=forms.RadioSelect, help_text="One."
        )

    form = Mixed({})
    form.add_error(None, "Refused <i>here</i>.")
    page = parsed(str(form))
    assert [each.text.strip() for each in page.select("label, legend")] == ["Reason", "Sure", "Side", "Left"]
    assert page.select_one("[role=alert]").text == "Refused <i>here</i>."
    described = [
        [page.find(id=name).text for name in each["aria-describedby"].split()]
        for each in page.select("[aria-describedby]")
    ]
    assert described == [
        [help_text, "This field is required."]
        for help_text in ("It will be public.", "<b>Tick</b> it.", "One.")
    ]


def test_every_posted_form_has_the_shared_guards_unless_a_private_link_is_its_only_credential():
    unguarded = {
        path.relative_to(TEMPLATES).as_posix()
        for path in TEMPLATES.rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.DOTALL)
        if "desk/guards.html" not in form and "logout-form" not in form
    }
    # The busy page sends the guards of the form that it gives back.
    assert unguarded == {"desk/busy.html", "grading/reply.html", "publishing/statement.html"}


@pytest.mark.django_db
def test_a_private_link_needs_no_cookie_and_is_neither_kept_nor_passed_on():
    evaluation = make_evaluation("Ash", "YYNN", make_version())
    url = reverse(
        "statement", args=[invite_statement(actor=OPERATOR, evaluation=evaluation, sent_to="Maker")]
    )
    sent = {"text": "We disagree.", "signed": "Maker", "language": "en"}
    response = Client(enforce_csrf_checks=True).post(url, sent, follow=True)

    assert "waiting for an editor" in response.text
    assert (response["Referrer-Policy"], response["X-Robots-Tag"]) == ("no-referrer", "noindex, nofollow")
    assert "no-store" in response["Cache-Control"]
    assert not response.cookies
