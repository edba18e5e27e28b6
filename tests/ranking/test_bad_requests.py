import pytest
from django.template.loader import render_to_string
from django.test import Client

from tests.factories import make_evaluation


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("/?as_of=yesterday", "as_of"),
        ("/agents/ash/?as_of=2024-02-30", "as_of"),
        ("/corrections/?as_of=01/02/2024", "as_of"),
        ("/?size=-1", "size"),
        ("/items/a.1/?size=" + "9" * 30, "size"),
        ("/?methodology=9.9", "methodology"),
        ("/?methodology=1.0&size=0", "methodology"),
        ("/?methodology=%00", "methodology"),
        ("/?page=0", "page"),
        ("/axes/a/?page=2", "page"),
        ("/corrections/?page=" + "9" * 30, "page"),
        ("/?sort=axis.z", "sort"),
        ("/?requires=z.9", "requires"),
        ("/?q=" + "x" * 201, "q"),
        ("/?w.a=1.5", "w.a"),
        ("/?w.a=-1", "w.a"),
        ("/?w.z=2", "w.z"),
        ("/compare/?agents=ash,nobody", "agents"),
        ("/compare/?agents=ash,birch&differences=maybe", "differences"),
    ],
)
def test_a_bad_parameter_gets_a_400_that_names_it(three, read, url, name):
    assert read(url, status=400).words("main code") == [name]


def test_five_agents_are_too_many_to_compare(three, read):
    for name in "DE":
        make_evaluation(name, "YYYY", three.version)
    assert len(read("/compare/?agents=ash,birch,cedar,d").names()) == 4
    assert "at most 4" in read("/compare/?agents=ash,birch,cedar,d,e", status=400).says()


@pytest.mark.parametrize(
    "url",
    [
        "/nowhere/",
        "/agents/nobody/",
        "/agents/%00/",
        f"/agents/ash/evaluations/{10**30}/",
        "/axes/a.1/",
        "/items/%00/",
    ],
)
def test_a_missing_page_offers_a_search(three, read, url):
    assert read(url, status=404).select("form[action='/'] [name=q]")


def test_an_evaluation_is_found_only_under_its_own_agent(three, read):
    read(f"/agents/birch/evaluations/{three.ash.pk}/", status=404)


def test_an_unknown_host_gets_a_plain_400(client, db):
    response = client.get("/", headers={"host": "unknown.invalid"})
    assert response.status_code == 400
    assert b"unknown.invalid" not in response.content


def test_an_expired_form_says_that_nothing_was_saved(db):
    response = Client(enforce_csrf_checks=True).post("/admin/login/")
    assert response.status_code == 403
    assert b"Nothing was saved" in response.content


def test_the_500_page_needs_neither_a_request_nor_a_database():
    assert "Something went wrong on our side" in render_to_string("500.html")
