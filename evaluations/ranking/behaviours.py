"""Which behaviours changed between versions. Only two real trials can show that."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from evaluations.models import Answer
from evaluations.viewpoint import Viewpoint
from methodology.checklist import checklist_of


@dataclass(frozen=True)
class BehaviourChange:
    # The item's title, in the reader's language if it has been translated, and that language.
    title: str
    language: str
    before: Answer
    after: Answer


def behaviour_changes(agent_ids: Collection[int], viewpoint: Viewpoint) -> dict[int, list[BehaviourChange]]:
    """By evaluation: each trial whose verdict is not the one that it gave on the last version that had it.

    Answers that were read, carried over, overruled or withdrawn count on neither side.
    """
    tried = (
        viewpoint.answers()
        .filter(Answer.TRIED, evaluation__agent__in=agent_ids)
        .exclude(evaluation__in=viewpoint.withdrawals().values("evaluation"))
        .select_related("item", "evaluation__version__entry")
        .order_by("evaluation__date", "evaluation__entry", *Answer.CHECKLIST_ORDER)
    )
    last: dict[tuple[int, str], Answer] = {}
    changes, checklist_for = defaultdict(list), cache(checklist_of)
    for after in tried:
        key = after.evaluation.agent_id, after.item.trial
        before, last[key] = last.get(key), after
        if before is None or before.verdict == after.verdict:
            continue
        # A second run of one version shows a change in the lab, and not in the product.
        versions = before.evaluation.product_version, after.evaluation.product_version
        if all(versions) and versions[0] != versions[1]:
            checklist = checklist_for(after.evaluation.version)
            title = checklist.items[after.item.key].title
            changes[after.evaluation_id].append(BehaviourChange(title, checklist.language, before, after))
    return dict(changes)
