from hypothesis import given
from hypothesis import strategies as st

from evaluations.ranking.findings import findings_of, item_tallies
from methodology.scoring import Tally
from tests.factories import version_spec

SCHEME = version_spec(items_per_axis=3).scheme()
editions = st.lists(st.text("YN-", min_size=6, max_size=6), min_size=3, max_size=8)


@given(editions)
def test_reading_down_the_columns_agrees_with_each_agents_own_answers(edition):
    findings = findings_of(SCHEME, edition)
    for item, tally in item_tallies(SCHEME, edition).items():
        answers = [SCHEME.unpack(marks)[item] for marks in edition]
        assert tally == Tally(answers.count("Y"), answers.count("N"), answers.count("NA"))
        assert (item in dict(findings.passed_by_none)) == (set(answers) - {"NA"} == {"N"})
        assert (item in dict(findings.passed_by_all)) == (set(answers) - {"NA"} == {"Y"})


def test_items_that_tie_for_rarest_are_all_named():
    findings = findings_of(SCHEME, ["YYYYYY", "NNNNYY", "NNNNNY"])
    assert list(dict(findings.rarest)) == ["a.1", "a.2", "a.3", "b.1"]


def test_level_axes_and_a_pair_of_agents_are_no_findings():
    assert findings_of(SCHEME, ["YNNYNN"] * 3).gap == []
    assert findings_of(SCHEME, ["YYYNNN"] * 2) is None
