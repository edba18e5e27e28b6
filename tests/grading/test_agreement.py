from collections import Counter

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.inter_rater import cohens_kappa

from evaluations.grading.agreement import edition_of
from evaluations.grading.kappa import agreement
from evaluations.models import Answer, Evaluation
from methodology.versions import find_version
from tests.factories import make_correction

VALUES = ["Y", "N", "NA"]


def independent_kappa(pairs):
    table = [[pairs.count((first, second)) for second in VALUES] for first in VALUES]
    return cohens_kappa(table, return_results=False)


@given(st.lists(st.tuples(st.sampled_from(VALUES), st.sampled_from(VALUES)), min_size=1, max_size=80))
def test_kappa_agrees_with_statsmodels(pairs):
    found = agreement(Counter(pairs))
    assert (found.agreed, found.total) == (sum(first == second for first, second in pairs), len(pairs))
    if len({value for pair in pairs for value in pair}) == 1:
        assert found.kappa is None
    else:
        assert float(found.kappa) == pytest.approx(independent_kappa(pairs))


def test_no_answers_give_no_agreement():
    assert agreement({}) is None


def test_the_starter_shows_297_of_300_with_its_caveat_even_after_a_correction(starter, client, editor):
    pairs = [tuple(pair) for pair in Answer.objects.values_list("first_answers", flat=True)]
    make_correction(Evaluation.objects.get(agent__slug="aider"), "record.actions", "N")
    assert float(edition_of(find_version()).agreement.kappa) == pytest.approx(independent_kappa(pairs))
    client.force_login(editor)
    page = client.get(reverse("desk_agreement"))
    for text in (page.text, client.get(reverse("methodology")).text):
        assert "agreed on 297 of 300 answers (Cohen’s κ = 0.98)" in text
        assert "consistency and not accuracy" in text
        assert "Model-labelled" in text
    assert sum(found.disagreed for _item, found in page.context["items"]) == 3
    assert len(page.context["evaluations"]) == 10
