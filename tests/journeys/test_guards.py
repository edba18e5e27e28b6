"""Walks every staff form in `routes.py`, so that a new one cannot forget its guards."""

from bs4 import BeautifulSoup
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from tests.journeys.busy_site import client_of
from tests.journeys.routes import RESTRICTED, ROLES, STAFF
from tests.journeys.test_roles import WRITE, filled_form, tried

# Forms that carry no fingerprint, by the reason why they need none.
NO_FINGERPRINT = {
    "It only adds something, from what is typed": """
        /admin/auth/user/add/
        /admin/desk/agents/add/
        /admin/desk/start/
        /admin/desk/methodology/new/
        /admin/desk/methodology/{version.draft}/axis/add/
        /admin/desk/evaluations/{evaluation.published}/statement-links/
        /admin/outcomes/stream/
        /admin/outcomes/stream/{stream.private}/
        /admin/outcomes/stream/{stream.published}/claims/
        /admin/outcomes/stream/tokens/
    """,
    "It replaces a secret, which no page shows": """
        /admin/password_change/
        /admin/second-factor/
        /admin/auth/user/{user.grader}/password/
    """,
    "It acts on one thing that cannot change, and its action refuses if that is dealt with": """
        /admin/
        /admin/evaluations/
        /admin/desk/challenges/{challenge.waiting}/
        /admin/desk/nominations/{nomination.waiting}/
        /admin/desk/nominations/{nomination.waiting}/accept/
        /admin/desk/statements/{statement.waiting}/
        /admin/redact/{entry.published}/
    """,
    "It states the whole result, whatever was so before": "following",
    "It leads to a preview, which has one": """
        /admin/desk/import/
        /admin/desk/agents/ada/release/
        /admin/desk/assignments/{seat.open}/sheet/upload/
        /admin/desk/evaluations/{evaluation.published}/correct/?items=a.1
        /admin/outcomes/stream/{stream.published}/redact/
    """,
    "Its action compares what it replaces": """
        /admin/desk/assignments/{seat.open}/
        /admin/desk/evaluations/{evaluation.blind}/report/
    """,
}
# The last three are the names that the first release gave the field.
FINGERPRINT = "[name=fingerprint], [name=previewed], [name=shown], [name=seen]"
# Signing out, and choosing rows of a list, which store nothing.
FORMS = "form[method=post]:not(#logout-form, #changelist-form)"


def pages_with_forms(site):
    for user in (site.editor, site.grader):
        client = client_of(user)
        for listed, url in zip(STAFF, site.addresses(STAFF), strict=True):
            if (user is site.grader) == ("{seat.open}" in listed and "assign/" not in listed):
                response = client.get(url)
                if "text/html" in response["Content-Type"]:
                    page = BeautifulSoup(response.text, "html.parser")
                    yield from ((client, listed, url, page, form) for form in page.select(FORMS))


def test_every_form_acts_once_and_only_on_what_it_showed(site):
    data, unguarded, without_fingerprint = filled_form(site), [], set()
    for client, listed, url, page, form in pages_with_forms(site):
        if not (form.select("[name=once]") and page.select("script[src$='desk/guards.js']")):
            unguarded.append(f"{listed} lacks its guards")
        if not (field := form.select_one(FINGERPRINT)):
            # By its own name, so that it does not excuse the other form on an agent's page.
            without_fingerprint.add("following" if form.get("action", "").endswith("follow/") else listed)
            continue
        outdated = data | {field["name"]: "of another state"}
        with tried(client, "post", form.get("action") or url, outdated) as (response, wrote):
            told = client.get(response.url) if response.status_code == 302 else response
            if wrote or "something changed after this page was shown" not in told.text:
                unguarded.append(f"{listed} does not check its fingerprint")
    assert unguarded == []
    assert without_fingerprint == {address for each in NO_FINGERPRINT.values() for address in each.split()}


def acting_forms(site):
    for role, user in (("grader", site.grader), ("editor", site.editor)):
        listed = [row.address for row in RESTRICTED if row.outcomes[ROLES.index(role)].endswith("does")]
        # Autosave is a script's request, which is safe to repeat.
        staff = [address for address in listed if address in STAFF and not address.endswith("/save/")]
        yield from ((user, url) for url in site.addresses(staff))


def test_every_form_that_is_sent_twice_gets_the_same_reply_and_writes_nothing_more(site):
    data, repeated = filled_form(site) | {"once": "the same"}, []
    for user, url in acting_forms(site):
        client = client_of(user)
        with tried(client, "post", url, data) as (first, _wrote):
            reset_queries()
            with CaptureQueriesContext(connection) as queries:
                second = client.post(url, data)
            writes = [query["sql"] for query in queries if WRITE.match(query["sql"])]
            is_refused = first.status_code == 200 and 'role="alert"' in first.text
            same = (first.get("Location"), first.content) == (second.get("Location"), second.content)
            if not is_refused and (writes or not same):
                repeated.append(url)
    assert repeated == []


def test_every_form_is_given_back_when_the_sign_in_has_expired(site):
    client, sent = client_of(), {"reason": "Typed with <care>.", "also": ["1", "2"]}
    for _user, url in acting_forms(site):
        page = client.post(
            url, sent | {"once": "1", "password1": "secret"}, headers={"Origin": "http://testserver"}
        )
        form = BeautifulSoup(page.text, "html.parser").select_one("main form")
        fields = [(each["name"], each["value"]) for each in form.select("input")]
        assert fields[2:] == [("reason", "Typed with <care>."), ("also", "1"), ("also", "2")], url
