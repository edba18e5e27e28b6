import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import Refused
from methodology.names import Directory, is_id, slug_from, unused_slug


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("AI21 Labs", "ai21-labs"),
        (" User’s  data! ", "users-data"),
        ("기록 보관", "기록-보관"),
        ("हिन्दी", "हिन्दी"),
    ],
)
def test_slugs_come_from_names_in_any_script(name, slug):
    assert slug_from(name) == slug


@given(st.text())
def test_any_slug_is_a_valid_id(name):
    assert slug_from(name) == "" or is_id(slug_from(name))


def test_a_taken_slug_gets_a_number():
    assert unused_slug("C++", {"c", "c-2"}) == "c-3"
    with pytest.raises(Refused, match="no letter or digit"):
        unused_slug("???", set())


ITEMS = Directory("item", [("a", ["Third-party audit"], 1), ("b", ["Wages"], 2), ("c", ["wages"], 3)])


@pytest.mark.parametrize("typed", ["a", "A", "third party AUDIT ", "Third\u2011party\u00a0audit"])
def test_names_match_whatever_their_case_spacing_and_hyphens(typed):
    assert ITEMS.find(typed) == 1


def test_an_unknown_name_gets_the_nearest_and_a_shared_one_the_ids():
    with pytest.raises(Refused, match="Nearest: “Third-party audit”"):
        ITEMS.find("Third party audits")
    with pytest.raises(Refused, match="b, c"):
        ITEMS.find("Wages")
