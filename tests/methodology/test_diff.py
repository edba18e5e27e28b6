from hypothesis import given
from hypothesis import strategies as st

from methodology.diff import Span, compare, marked_up

texts = st.lists(st.sampled_from(["yes", "no", "기록", " ", "  ", "\n", "\n\n", "."]), max_size=40).map(
    "".join
)


@given(texts, texts)
def test_the_marked_text_reads_as_either_side(old, new):
    spans = marked_up(old, new)
    assert "".join(span.text for span in spans if span.status != "added") == old
    assert "".join(span.text for span in spans if span.status != "removed") == new


def test_only_the_words_that_changed_are_marked():
    assert marked_up("It keeps a record.", "It shows a record.") == [
        Span("same", "It "),
        Span("removed", "keeps "),
        Span("added", "shows "),
        Span("same", "a record."),
    ]


def test_a_huge_passage_is_replaced_whole_while_its_neighbours_are_kept():
    old, new = "a b " * 20_000, "b a " * 20_000
    spans = marked_up(f"Kept.\n\n{old}", f"Kept.\n\n{new}")
    assert spans == [Span("same", "Kept.\n\n"), Span("removed", old), Span("added", new)]


def test_parts_are_matched_by_id():
    old = {"kept": {"title": "A"}, "retitled": {"title": "B", "notes": "n"}, "gone": {"title": "C"}}
    new = {"new": {"title": "C"}, "kept": {"title": "A"}, "retitled": {"title": "D", "notes": "n"}}
    diff = compare(old, new)
    assert [(change.id, change.status, change.heading) for change in diff.changes] == [
        ("retitled", "changed", "D"),
        ("new", "added", "C"),
        ("gone", "removed", "C"),
    ]
    assert list(diff.changed[0].fields) == ["title"]
    assert not diff.reordered


def test_a_new_order_alone_is_a_change():
    first, second = {"a": {"title": "A"}}, {"b": {"title": "B"}}
    assert compare(first | second, second | first)
    assert not compare(first | second, first | second)
