"""Indexes with a past, built through the real actions."""

from types import SimpleNamespace

from evaluations.agents import describe_agent
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.specs import AgentSpec
from ledger.actors import OPERATOR
from tests.factories import day, make_correction, make_evaluation, make_version


def withdraw(evaluation, date=None, reason="The wrong build was graded."):
    return withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason=reason, date=date)


def rename(agent, name):
    return describe_agent(actor=OPERATOR, agent=agent, spec=AgentSpec(name=name), reason="Its maker did.")


def three_agents():
    """Ash scores 75 (100 and 50), Birch 50 (0 and 100) and Cedar 25 (50 and 0)."""
    version = make_version()

    def graded(name, marks, maker, category, **options):
        agent = {"name": name, "maker": maker, "category": category}
        return make_evaluation(name, marks, version, agent=agent, **options)

    return SimpleNamespace(
        version=version,
        ash=graded("Ash", "YYYN", "North Works", "coding", close_calls=["a.1"]),
        birch=graded("Birch", "NNYY", "South Labs", "coding", close_calls=["a.2"]),
        cedar=graded("Cedar", "YNNN", "South Labs", "browser"),
    )


def eventful_index():
    """Ash is corrected, changes, meets a new methodology and has an evaluation withdrawn."""
    story = three_agents()
    story.correction = make_correction(story.ash, "b.1", "N", day(3), note="It was never shipped.")
    story.second = make_evaluation("Ash", "YYYY", story.version, day(5), product_version="2.0")
    story.new_version = make_version("2.0", items_per_axis=3)
    story.third = make_evaluation("Ash", "YYNYNN", story.new_version, day(7), product_version="2.0")
    story.fourth = make_evaluation("Ash", "YYYYYN", story.new_version, day(9), product_version="3.0")
    story.withdrawal = withdraw(story.fourth, day(11))
    return story
