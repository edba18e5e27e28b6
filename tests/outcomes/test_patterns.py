import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluations.outcomes.statistics.patterns import patterns


@pytest.mark.parametrize(
    ("why", "expected"),
    [
        ("exit=1 Traceback\n  File 'a.py', line 3\nAssertionError\n", "exit=1 AssertionError"),
        ("exit=137 killed by signal SIGKILL", "exit=137 killed by signal SIGKILL"),
        ("process exited with code 2 after 1.5s", "process exited with code 2 after <n>s"),
        ("KeyError: 'user_17'", "KeyError: <str>"),
        ("can't open \"a b\", and won't", "can't open <str>, and won't"),
        ("No such file: /tmp/build-91/out.json.", "No such file: <path>."),
        (r"cannot read C:\Users\a\x.txt", "cannot read <path>"),
        ("src/app/main.py:12: error", "<path>:<n>: error"),
        ("error in views.py", "error in <path>"),
        ("AssertionError: 404 != -3", "AssertionError: <n> != <n>"),
        ("3/5 passed in 0.12s", "<n>/<n> passed in <n>s"),
        ("object at 0x7f3a2c, commit abcde1f", "object at <n>, commit <n>"),
        ("HTTP 401 from https://api.example/v1?id=7", "HTTP 401 from <url>"),
        ("HTTP Error 429: retry in 20", "HTTP Error 429: retry in <n>"),
        ("HTTP/1.1 503 at 12:30:01", "HTTP 503 at <n>"),
        ("HTTPError: 404 Client Error", "HTTPError: 404 Client Error"),
        ("got 401 Unauthorized", "got 401 Unauthorized"),
        ("RateLimitError: Error code: 429 - {'a': 1}", "RateLimitError: Error code: 429 - {<str>: <n>}"),
        ('failed: {"status": 502}', 'failed: {"status": 502}'),
        ("Http2Error in S3UploadError", "Http2Error in S3UploadError"),
        ("\x1b[31mFAILED\x1b[0m   twice\r\n", "FAILED twice"),
        ("파일 3개를 찾지 못함", "파일 <n>개를 찾지 못함"),
        ("", ""),
    ],
)
def test_a_reason_is_reduced_to_its_pattern(why, expected):
    assert patterns([why]) == [expected]


@given(st.uuids(), st.binary(min_size=4, max_size=20), st.integers(0, 10**12))
def test_ids_and_numbers_never_split_a_pattern(uuid, digest, number):
    why = f"exit=1 job {uuid} at {digest.hex()} in /tmp/{uuid}/{number} took {number}ms"
    assert patterns([why]) == ["exit=1 job <n> at <n> in <path> took <n>ms"]


@given(st.lists(st.text("'\"`“”/\\:.-\n\r\x1b[ m01af")))
def test_reasons_in_one_batch_do_not_affect_each_other(reasons):
    assert patterns(reasons) == [patterns([why])[0] for why in reasons]
