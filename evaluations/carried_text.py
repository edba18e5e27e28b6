"""Text that an unpublished evaluation carried over. A redaction erases it too, or it would come back."""

import json
import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from evaluations.models import Evaluation
from ledger.models import Entry

CARRIED_TEXTS = ("product_version", "front_end", "sources")
# Two graders can write a shorter phrase alike by chance.
FEWEST_SHARED_WORDS = 5

Said = Mapping[str, Any]


def checks_in(body: Said) -> Mapping[str, Said]:
    """What the body of a check, a ruling or a correction says, by item id. Any other body gives nothing."""
    by_item = {body["item"]: body} if "item" in body else body.get("items") or {}
    return {item: said for item, said in by_item.items() if "evidence" in said}


def _is_copy(theirs: Said, erased: Said) -> bool:
    """Whether it repeats the erased note, or is only an erased link. A new note on that link is no copy."""
    if not theirs["note"]:
        return any(link in erased["evidence"] for link in theirs["evidence"])
    return bool(erased["note"]) and (
        erased["note"] in theirs["note"] or _is_reworded(theirs["note"], erased["note"])
    )


def _is_reworded(note: str, erased: str) -> bool:
    """Whether two thirds of the shorter note's words stand in the other, in the same order."""
    one, other = (re.findall(r"\w+", text.casefold()) for text in (note, erased))
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return shared >= FEWEST_SHARED_WORDS and 3 * shared >= 2 * min(len(one), len(other))


def sealed_copies(seq: int) -> list[int]:
    """The sealed entries that copy this entry's note, for the same agent and item."""
    entry = Entry.objects.filter(seq=seq, body__isnull=False).select_related("body").first()
    if entry is None or "evaluation" not in entry.facts:
        return []
    erased = checks_in(json.loads(bytes(entry.body.content)))
    unpublished = Evaluation.objects.filter(agent__evaluations=entry.facts["evaluation"], entry=None)
    sealed = Entry.objects.filter(seal__in=[draft.seal for draft in unpublished], body__isnull=False)
    return [
        copy
        for copy, content in sealed.exclude(seq=seq).values_list("seq", "body__content")
        for item, said in checks_in(json.loads(bytes(content))).items()
        if item in erased and _is_copy(said, erased[item])
    ]


def erase_carried_description(seq: int) -> None:
    """If this entry published an evaluation, blanks what a regrade copied of its description."""
    for source in Evaluation.objects.filter(entry=seq):
        unpublished = source.agent.evaluations.filter(entry=None)
        for name in CARRIED_TEXTS:
            # A lab report states the version itself, and must go on matching it.
            heirs = unpublished.filter(report=None) if name == "product_version" else unpublished
            heirs.filter(**{name: getattr(source, name)}).update(**{name: ""})
