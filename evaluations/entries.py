"""The kinds of entry about agents and draft evaluations."""

from functools import partial

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from evaluations.lab_reports import erase_file, file_of_entry
from evaluations.models import Agent, AgentName, Answer, CheckContent, Evaluation, LabReport, TrialCheck
from evaluations.specs import Details
from ledger.records import GIVEN, Attachment, Body, Holding, Record, columns


def of_evaluation(path: str = "evaluation") -> dict[str, str]:
    """The two facts that name an evaluation, for a row that reaches it by this path."""
    return {"evaluation": path, "agent": f"{path}__agent__slug"}


EVALUATION = columns(evaluation="pk", agent="agent__slug")
# Declares a step in the grading of an evaluation, which has no row of its own.
draft_step = partial(Record, model=Evaluation, facts=EVALUATION, link="")

# A check's content, as a body states it.
CHECK_TEXTS = CheckContent.text_columns()
CHECK_CODES = columns(item="item__key", answer="value") | {
    name: name for name in Details.model_fields if name not in CHECK_TEXTS
}
CHECK_DEFAULTS = Details().model_dump()
check_holding = partial(Holding, fields=CHECK_TEXTS, codes=CHECK_CODES, older=CHECK_DEFAULTS)

_DESCRIPTION = ("maker", "category", "url", "summary", "licence")
_LAST_NAMING = Subquery(AgentName.objects.filter(agent=OuterRef("pk")).order_by("-entry").values("entry")[:1])
_naming = partial(
    Record,
    model=AgentName,
    facts={"agent": "agent__slug"},
    older={"licence": ""},
    stand_ins={"name": lambda name: name.agent.slug},
    copies=[
        Holding(Agent, _DESCRIPTION, older={"licence": ""}),
        Holding(Agent, ("name",), _LAST_NAMING, stand_ins={"name": lambda agent: agent.slug}),
    ],
)


def _answer_part(answer: Answer, body: Body) -> Body:
    if "items" not in body:
        return body
    # A correction states these in its facts, and the self-audit compares them there.
    in_facts = {"item": answer.item.key, "answer": answer.value, "close_call": answer.close_call}
    return {**in_facts, **body["items"][answer.item.key]}


# An answer copies the body of the check, the ruling or the correction that gave it.
ANSWERS = check_holding(Answer, part=_answer_part, related=("item",))

AGENT_REGISTERED = _naming(
    "agent.registered",
    _("Agent added"),
    _("%(agent)s was added to the index."),
    texts=("name", *_DESCRIPTION),
)
AGENT_RENAMED = _naming(
    "agent.renamed",
    _("Agent renamed"),
    _("The agent now called %(agent)s was renamed."),
    texts=("name", *_DESCRIPTION, "reason"),
)
AGENT_DESCRIBED = _naming(
    "agent.described",
    _("Agent described"),
    _("The description of %(agent)s was changed."),
    texts=AGENT_RENAMED.texts,
    link="",
)
EVALUATION_STARTED = draft_step(
    "evaluation.started",
    _("Evaluation started"),
    _("Grading began on %(evaluation)s of %(agent)s, under methodology %(methodology)s."),
    facts=EVALUATION | {"methodology": "version__label"},
    link="started",
)
EVALUATION_ABANDONED = draft_step(
    "evaluation.abandoned",
    _("Evaluation abandoned"),
    _("An editor abandoned %(evaluation)s of %(agent)s, unpublished."),
    texts=("reason",),
    link="abandoned",
)
CHECK_SUBMITTED = draft_step(
    "check.submitted",
    _("Check submitted"),
    _("A check was submitted for %(evaluation)s of %(agent)s."),
    texts=CHECK_TEXTS,
    codes=dict.fromkeys([*CHECK_CODES, "first_answers", "verdict"], GIVEN),
    older=CHECK_DEFAULTS | {"verdict": ""},
    sealed="evaluation",
    copies=[
        ANSWERS,
        check_holding(TrialCheck, codes=CHECK_CODES | columns("verdict")),
    ],
)
# Its body is open and says nothing of the verdicts, which are sealed as checks.
REPORT_ATTACHED = Record(
    "report.attached",
    _("Lab report attached"),
    _("A lab report was attached to %(evaluation)s of %(agent)s."),
    LabReport,
    of_evaluation() | columns("hash"),
    attachment=Attachment(
        path="reports/{seq}.json",
        route="log_report",
        content_type="application/json",
        download_label=_("Download the report (JSON)"),
        redaction_template="audit/report_redaction.html",
        read=file_of_entry,
        erase=erase_file,
        published_by="evaluation__entry",
        is_searched=True,
    ),
)
