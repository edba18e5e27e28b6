"""The kinds of entry about published evaluations."""

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from evaluations.entries import ANSWERS, EVALUATION, of_evaluation
from evaluations.models import Answer, Correction, Evaluation, Withdrawal
from evaluations.publishing.models import Challenge, Decision, Statement
from evaluations.specs import SubjectSpec
from ledger.records import GIVEN, Body, Holding, Record, columns


def _how_it_was_settled(answer: Answer, body: Body) -> Body:
    item = answer.item.key
    entry = answer.correction.entry_id if answer.correction else body["checks"].get(item)
    if answer.is_carried and not answer.correction:
        # The facts name its entry, and the self-audit compares it there.
        entry = answer.entry_id
    return {"entry": entry, "first_answers": body["first_answers"].get(item, [])}


_DECIDED = of_evaluation("challenge__answer__evaluation") | columns(
    "challenge", "date", item="challenge__answer__item__key"
)

EVALUATION_PUBLISHED = Record(
    "evaluation.published",
    _("Evaluation published"),
    _("%(agent)s was scored under methodology %(methodology)s, in %(evaluation)s, dated %(date)s."),
    Evaluation,
    EVALUATION
    | columns("date", methodology="version__label", answers=GIVEN, close_calls=GIVEN)
    | columns("released", report="report__entry", verdicts=GIVEN, carried_from=GIVEN, carried=GIVEN),
    texts=tuple(name for name in SubjectSpec.model_fields if name not in ("language", "released")),
    codes=columns("language", checks=GIVEN, first_answers=GIVEN),
    # “Model-labelled” is a warning to readers and names nobody, so it stays.
    stand_ins={"provenance": lambda row: row.provenance if row.model_labelled else ""},
    opens="evaluation",
    copies=[
        Holding(
            Answer,
            (),
            F("evaluation__entry"),
            _how_it_was_settled,
            related=("item", "correction"),
            codes=columns("entry", "first_answers"),
        )
    ],
)
CORRECTION_PUBLISHED = Record(
    "correction.published",
    _("Correction"),
    _("A correction to %(evaluation)s of %(agent)s was published, dated %(date)s."),
    Correction,
    columns("evaluation", "date", changes=GIVEN, close_calls=GIVEN),
    texts=("reason", "items"),
    copies=[ANSWERS],
)
EVALUATION_WITHDRAWN = Record(
    "evaluation.withdrawn",
    _("Evaluation withdrawn"),
    _("From %(date)s, %(evaluation)s of %(agent)s is withdrawn."),
    Withdrawal,
    columns("evaluation", "date"),
    texts=("reason",),
)
STATEMENT_PUBLISHED = Record(
    "statement.published",
    _("Maker’s statement"),
    _("The maker’s statement on %(evaluation)s of %(agent)s was published."),
    Statement,
    of_evaluation("link__evaluation") | columns("date"),
    texts=("signed", "text"),
    codes=columns("language"),
)
CHALLENGE_RECEIVED = Record(
    "challenge.received",
    _("Challenge received"),
    _("A reader sent challenge %(challenge)s, to %(item)s in %(evaluation)s of %(agent)s."),
    Challenge,
    of_evaluation("answer__evaluation") | columns(challenge="pk", date="date", item="answer__item__key"),
)
CHALLENGE_UPHELD = Record(
    "challenge.upheld",
    _("Challenge upheld"),
    _("Challenge %(challenge)s, to %(item)s in %(evaluation)s of %(agent)s, was upheld."),
    Decision,
    _DECIDED | {"correction": "correction__entry"},
    only={"upheld": True},
)
CHALLENGE_DECLINED = Record(
    "challenge.declined",
    _("Challenge declined"),
    _("Challenge %(challenge)s, to %(item)s in %(evaluation)s of %(agent)s, was declined."),
    Decision,
    _DECIDED,
    texts=("reason",),
    # Upheld challenges share this table, and their entries give no reason.
    older={"reason": ""},
    only={"upheld": False},
)
