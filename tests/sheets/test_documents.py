import datetime
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.sheets.reading.documents import read_documents
from evaluations.sheets.reading.evaluation_documents import read_evaluation
from evaluations.sheets.reading.items import Items
from evaluations.sheets.reading.problems import Findings, Unreadable
from tests.factories import version_spec
from tests.sheets.files import problems, text_file

EVALUATION = """agent: Aider
product_version: 1.10
date: 21 May 2024
sources:
checks:
- &first {item: a.1, answer: yes, note: no, close_call: Yes}
- {<<: *first, item: Item A2, answer: N}
- {item: b.1, answer: no, evidence: https://a.example/}
- {item: b.2, answer: n/a, note: ~}
"""
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(15)
)


def read(text):
    findings, items = Findings(), Items(version_spec(), {})
    specs = [
        read_evaluation(document, items, findings) for document in read_documents(text_file(text, "a.yaml"))
    ]
    findings.refuse_if_any()
    return specs


def test_values_stay_as_they_were_typed():
    [spec] = read("\ufeff" + EVALUATION.replace("\n", "\r\n"))
    assert (spec.product_version, spec.date, spec.sources) == ("1.10", datetime.date(2024, 5, 21), "")
    assert [(c.item, c.answer, c.note, c.close_call, len(c.evidence)) for c in spec.checks] == [
        ("a.1", "Y", "no", True, 0),
        ("a.2", "N", "no", True, 0),
        ("b.1", "N", "", False, 1),
        ("b.2", "NA", "", False, 0),
    ]


def test_one_file_may_hold_several_evaluations():
    text = f"---\n{EVALUATION}---\n{EVALUATION.replace('Aider', 'Cline')}---\n"
    assert [spec.agent.name for spec in read(text)] == ["Aider", "Cline"]


# A place here is a column and then a line.
REFUSED = {
    "repeated key": (EVALUATION + "date: 2024-05-22", "110: the key “date” is given twice"),
    "unknown key": (EVALUATION + "dat: 2024-05-22", "610: “dat” is not a key"),
    "ambiguous date": (EVALUATION.replace("21 May 2024", "01/02/2024"), "73: “01/02/2024” could mean"),
    "blank answer": (EVALUATION.replace("answer: n/a", "answer: "), "“answer” is missing or blank"),
    "half a point": (EVALUATION.replace("n/a", "0.5"), "239: “0.5” is part of a point"),
    "unknown item": (EVALUATION.replace("b.2", "Item b9"), "109: no item is called “Item b9”; nearest"),
    "repeated item": (EVALUATION.replace("b.2", "b.1"), "109: “Item b1” is given twice"),
    "missing item": (EVALUATION.rpartition("- {")[0], "with no answer (1): “Item b2”"),
    "script link": (EVALUATION.replace("https:", "javascript:"), "is not a link"),
    "tab": ("agent:\n\tname: A", "12: this is not valid YAML"),
    "prose": ("Dear editor", "11: keys with values are expected"),
    "empty": ("# nothing\n", "the file is empty"),
    "methodology": ("axes: []", "this is a methodology"),
    "alias bomb": (ALIAS_BOMB, "with its aliases written out"),
    "endless alias": ("a: &a [*a]", "with its aliases written out"),
    "long text aliased": (f"a: &a {'x' * 100_000}\nb: [{'*a,' * 300}]", "limit of 20 MB"),
    "deep through aliases": (f"a: &a {'[' * 15}{']' * 15}\nb: {'[' * 15}*a{']' * 15}", "20 levels"),
    "unknown alias": ("a: 1\nb: *a", "42: this is not valid YAML (found undefined alias)"),
    "repeated anchor": ("a: &x 1\nb: &x 2", "42: this is not valid YAML (second occurrence)"),
    "list as a key": ("a: 1\n[b]: 2", "12: a key must be plain text"),
    "slip after a repeated key": ("a: 1\na: 2\nb: ]", "43: this is not valid YAML"),
    "deep": ("[" * 50 + "]" * 50, "20 levels"),
}


@pytest.mark.parametrize(("text", "expected"), REFUSED.values(), ids=REFUSED)
def test_a_faulty_document_is_refused_with_the_place_and_the_cause(text, expected):
    assert expected in problems(read, text)[0]


@given(st.integers(0, len(EVALUATION)), st.integers(0, 30), st.text("[]{}:,-&*!?|\"'\n a\x01", max_size=4))
def test_any_slip_of_the_hand_is_read_whole_or_refused(at, cut, typed):
    with suppress(Unreadable):
        assert all(len(spec.checks) == 4 for spec in read(EVALUATION[:at] + typed + EVALUATION[at + cut :]))


def test_values_that_are_written_out_do_not_count_as_aliases(monkeypatch):
    monkeypatch.setattr("evaluations.sheets.reading.yaml_values.MAX_VALUES", 20)
    assert len(list(read("---\n".join([EVALUATION] * 2)))) == 2
    monkeypatch.setattr("evaluations.sheets.reading.yaml_values.MAX_WRITTEN_VALUES", 20)
    assert "more than 20 values; split it" in problems(read, EVALUATION)[0]
