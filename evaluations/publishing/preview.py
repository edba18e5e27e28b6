"""What publishing some drafts would do to the ranking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from django.db.models import Count, OuterRef, QuerySet, Subquery

from evaluations.drafts import drafts
from evaluations.latest import latest_of
from evaluations.models import Answer, Evaluation
from evaluations.publishing.actions import unsaved_score
from evaluations.standings import Standing, in_rank_order, ranking
from methodology.checklist import checklist_of
from methodology.models import Item, Version
from methodology.profile import today


def settled_drafts() -> QuerySet[Evaluation]:
    """Drafts with every answer settled. Previewing any other would reveal a blind grader's answers."""
    items = Item.objects.filter(version=OuterRef("version")).order_by().values("version")
    complete = (
        drafts()
        .annotate(settled=Count("answers"))
        .filter(settled=Subquery(items.annotate(count=Count("pk")).values("count")))
    )
    return complete.select_related("agent", "version__entry").order_by("pk")


@dataclass(frozen=True)
class Move:
    """One agent on the front page, before and after. A side is None where it is not ranked."""

    name: str
    before: Standing | None
    after: Standing | None


@dataclass(frozen=True)
class Preview:
    # Each draft's own score. It has a rank only if it would be the one that counts.
    drafts: list[Standing]
    version: Version
    # The version that the front page would leave, if it would move.
    leaves: Version | None
    moves: list[Move]
    # How many agents the front page would list below the ranking.
    unranked: int = 0

    @property
    def axis_scores(self) -> list[tuple[Standing, list[tuple[str, Fraction | None]]]]:
        """Each draft, with the title and the score of each of its axes."""
        axes_of = cache(lambda version: checklist_of(version).axes)
        return [
            (
                draft,
                [(axes_of(draft.version)[key].title, each.score) for key, each in draft.result.axes.items()],
            )
            for draft in self.drafts
        ]


def unsaved_standing(draft: Evaluation, answers: Collection[Answer]) -> Standing:
    score, agent = unsaved_score(draft, answers), draft.agent
    return Standing(
        agent_id=agent.pk,
        slug=agent.slug,
        name=agent.name,
        maker=agent.maker,
        category=agent.category,
        evaluation_id=draft.pk,
        date=draft.date or today(),
        provenance=draft.provenance,
        marks=score.marks,
        overall=score.overall,
        low=score.low,
        high=score.high,
        version=draft.version,
    )


def preview_of(chosen: Sequence[Evaluation]) -> Preview:
    """Previews settled drafts. Give them in the order in which they would be published."""
    answers: dict[int, list[Answer]] = {draft.pk: [] for draft in chosen}
    for answer in Answer.objects.filter(evaluation__in=chosen).select_related("item"):
        answers[answer.evaluation_id].append(answer)
    return effect_on_ranking([unsaved_standing(draft, answers[draft.pk]) for draft in chosen])


def effect_on_ranking(own: list[Standing]) -> Preview:
    now = ranking()
    shown = now.version if now.ranked else None
    version = max(filter(None, [shown, *(s.version for s in own)]), key=lambda each: each.entry_id or 0)
    before = {standing.slug: standing for standing in now.ranked}
    counting = {slug: replace(standing) for slug, standing in before.items()} if version == shown else {}
    for standing in own:
        if standing.version == version:
            counting[standing.slug] = latest_of([counting.get(standing.slug, standing), standing])

    moves = [Move(new.name, before.get(new.slug), new) for new in in_rank_order(list(counting.values()))]
    moves += [Move(old.name, old, None) for old in now.ranked if old.slug not in counting]
    unranked = {standing.slug for standing in (*now.ranked, *now.unranked, *own)} - counting.keys()
    moves = [move for move in moves if move.before != move.after]
    return Preview(own, version, None if version == shown else shown, moves, len(unranked))
