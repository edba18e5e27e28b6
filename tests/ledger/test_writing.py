import json
from hashlib import sha256

import pytest
import rfc8785
from django.contrib.auth.models import Group
from hypothesis import example, given
from hypothesis import strategies as st

from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.formats import leaves
from ledger.models import Body
from ledger.reading import log_size, root_at
from ledger.writing import Event, action, append, append_all
from tests.ledger.helpers import grow, verified_leaves
from tests.ledger.memory_log import MemoryLog

scalars = st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text() | st.floats(-1e30, 1e30)
keys = st.text(st.characters(codec="ascii")) | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=6)


@given(st.dictionaries(keys, values, max_size=4))
@example({"text": "".join(map(chr, range(256))) + "\u2028😀", "Z": [], "_": {"b": True, "a": None}})
@example({"😀": 1, "ﬁ": 2})
def test_the_quick_encoder_writes_rfc_8785(value):
    assert leaves.canonical(value, floats=True) == rfc8785.dumps(value)


@given(st.dictionaries(keys, st.text() | st.dictionaries(keys, st.integers(-9, 9))), st.text(), st.binary())
@example({"😀": "a", "ﬁ": "b"}, "kind", b"")
def test_leaves_that_share_their_facts_are_rfc_8785(facts, kind, body):
    fields = {"kind": kind, "at": "2024-01-01T00:00:00Z", "facts": facts}
    assert list(leaves.encode_leaves(first=9, bodies=[body, body], **fields)) == [
        rfc8785.dumps(fields | {"body": sha256(body).hexdigest(), "seq": seq, "v": 1}) for seq in (9, 10)
    ]


def test_a_leaf_holds_the_facts_and_the_hash_of_a_salted_body(db):
    first, second = (append(OPERATOR, Event("test.noted", {"n": 1}, {"note": "한글"})) for _ in range(2))
    body = bytes(Body.objects.get(entry=second).content)
    assert second.leaf == rfc8785.dumps(
        {
            "at": second.at.isoformat().replace("+00:00", "Z"),
            "body": sha256(body).hexdigest(),
            "facts": {"n": 1},
            "kind": "test.noted",
            "seq": 1,
            "v": 1,
        }
    )
    assert json.loads(body).items() > {"actor": "operator", "note": "한글"}.items()
    assert json.loads(first.leaf)["body"] != json.loads(second.leaf)["body"]


def test_the_stored_tree_is_the_same_however_entries_are_batched(db, client):
    appended = [entry.leaf for count in (1, 0, 2, 252, 1, 1, 2100) for entry in grow(count)]
    assert root_at(len(appended)) == MemoryLog(appended).checkpoint.root
    assert verified_leaves(client) == appended


@pytest.mark.parametrize(
    ("facts", "body", "message"),
    [
        ({}, {"note": "a\0b"}, "NUL"),
        ({"name\0": 1}, {}, "NUL"),
        ({}, {"note": "\\\0"}, "NUL"),
        ({}, {"note": "cut \ud83d"}, "cannot be stored"),
        ({"\ud83d": 1}, {}, "cannot be stored"),
        ({"rate": [0.5]}, {}, "0.5 is not an integer"),
        ({"count": 2**53}, {}, "cannot be stored"),
        ({"text": "x" * 65_500}, {}, "the limit is 65535"),
    ],
)
def test_what_cannot_be_stored_is_refused_with_its_whole_batch(db, facts, body, message):
    with pytest.raises(Refused, match=message):
        append_all(OPERATOR, [Event("test.noted", {})] * 2001 + [Event("test.noted", facts, body)])
    assert log_size() == 0


def test_text_that_only_spells_a_nul_and_the_largest_leaf_are_stored(db, client):
    overhead = len(append(OPERATOR, Event("test.noted", {"text": ""}, {"note": "\\u0000"})).leaf)
    append(OPERATOR, Event("test.noted", {"text": "x" * (65_535 - overhead)}))
    assert len(verified_leaves(client)[1]) == 65_535


@pytest.mark.parametrize("name", ["a\0b", "cut \ud83d"])
def test_bad_text_is_refused_even_if_a_model_meets_it_first(db, name):
    @action()
    def found_group():
        Group.objects.create(name=name)
        append(OPERATOR, Event("test.noted", {}, {"name": name}))

    before = Group.objects.count()
    with pytest.raises(Refused, match="cannot be stored"):
        found_group()
    assert Group.objects.count() == before
