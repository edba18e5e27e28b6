"""What the site states about its log at one size. `verify` recomputes each of these from the entries."""

from collections.abc import Callable
from typing import Any

import orjson

from evaluations.audit.verifier.sources import SCORES
from evaluations.scores_document import scores_document
from evaluations.standings import ranking
from evaluations.viewpoint import Viewpoint


def _scores(size: int) -> dict[str, Any]:
    return scores_document(ranking(Viewpoint(size=size)))


# Each is a file in an export, and is served under `/log/`.
DOCUMENTS: dict[str, Callable[[int], Any]] = {SCORES: _scores}


def encode_document(name: str, size: int) -> bytes:
    return orjson.dumps(DOCUMENTS[name](size), option=orjson.OPT_APPEND_NEWLINE)
