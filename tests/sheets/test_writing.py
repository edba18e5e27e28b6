from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.sheets.writing import csv_bytes, defused, restored


def test_a_csv_has_the_mark_and_the_line_ends_that_excel_expects():
    assert csv_bytes([["이름", "a,b"], ["x", None]]) == '\ufeff이름,"a,b"\r\nx,\r\n'.encode()


def test_numbers_stay_numbers():
    assert csv_bytes([[-3, 66.7, Decimal("-0.5"), "-12.5"]]).decode("utf-8-sig") == "-3,66.7,-0.5,-12.5\r\n"


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1", "\r=1"])
def test_text_that_would_run_as_a_formula_is_defused(text):
    assert defused(text) == f"'{text}"


@given(st.text("'=-+@ \t1a."))
def test_defusing_can_be_undone(text):
    assert restored(defused(text)) == text
