from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from evaluations.fields import FractionField
from evaluations.lab.report import Report, parse_report
from evaluations.specs import MODEL_LABELLED, Details
from evaluations.verdicts import ANSWER_OF, DEPENDS, Basis, basis_of
from ledger.models import Entry
from methodology.guards import Guarded
from methodology.models import Item, Version
from methodology.names import MAX_ID_LENGTH
from methodology.scoring import NO, NOT_APPLICABLE, YES, Result, score

ANSWER_CHOICES = [(YES, _("Yes")), (NO, _("Not shown")), (NOT_APPLICABLE, _("Not applicable"))]


class Agent(Guarded):
    slug = models.CharField(_("slug"), max_length=MAX_ID_LENGTH, unique=True)
    name = models.CharField(_("name"), max_length=200)
    maker = models.CharField(_("maker"), max_length=200, blank=True)
    category = models.CharField(_("category"), max_length=200, blank=True)
    url = models.CharField(_("web address"), max_length=2000, blank=True)
    summary = models.TextField(_("summary"), blank=True)
    licence = models.CharField(_("licence"), max_length=200, blank=True)
    # The entry that holds the description above.
    entry = models.OneToOneField(Entry, models.PROTECT, editable=False, related_name="+")

    class Meta:
        verbose_name = _("agent")
        verbose_name_plural = _("agents")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("agent", args=[self.slug])


class AgentName(Guarded):
    """Each name that an agent has had, with the entry that gave it."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="names")
    name = models.CharField(max_length=200)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["entry"]

    def __str__(self) -> str:
        return self.name


class Evaluation(Guarded):
    """One grading of one agent. It is a draft until it has an `entry`, and never changes after that."""

    agent = models.ForeignKey(Agent, models.PROTECT, related_name="evaluations", verbose_name=_("agent"))
    version = models.ForeignKey(
        Version, models.PROTECT, related_name="evaluations", verbose_name=_("methodology version")
    )
    date = models.DateField(_("date"), null=True, blank=True)
    product_version = models.CharField(_("product version"), max_length=200, blank=True)
    released = models.DateField(_("release date of that version"), null=True, blank=True)
    front_end = models.CharField(_("front end"), max_length=200, blank=True)
    sources = models.TextField(_("sources"), blank=True)
    provenance = models.CharField(_("provenance"), max_length=200, blank=True)
    agreement_note = models.TextField(_("note on the graders’ agreement"), blank=True)
    language = models.CharField(_("language of the notes"), max_length=10)
    # The report that counts: the last that was attached.
    report = models.OneToOneField("LabReport", models.PROTECT, null=True, editable=False, related_name="+")
    started = models.OneToOneField(Entry, models.PROTECT, editable=False, related_name="+")
    abandoned = models.OneToOneField(Entry, models.PROTECT, null=True, editable=False, related_name="+")
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name = _("evaluation")
        verbose_name_plural = _("evaluations")
        constraints = [
            models.CheckConstraint(
                condition=Q(entry=None) | Q(date__isnull=False, abandoned=None),
                name="published_evaluation_is_dated_and_not_abandoned",
            )
        ]

    def __str__(self) -> str:
        return f"{self.agent} {self.product_version}".strip()

    def get_absolute_url(self) -> str:
        return reverse("evaluation", args=[self.agent.slug, self.pk])

    @property
    def is_published(self) -> bool:
        return self.entry_id is not None

    @property
    def is_draft(self) -> bool:
        return self.entry_id is None and self.abandoned_id is None

    @property
    def model_labelled(self) -> bool:
        return self.provenance == MODEL_LABELLED

    @property
    def has_trials(self) -> bool:
        """Whether it has a lab report, or was published with answers from an earlier one."""
        if self.report_id or not self.entry:
            return bool(self.report_id)
        return any("verdicts" in group for group in self.entry.facts.get("carried", ()))

    @property
    def seal(self) -> str:
        """The name that seals its entries. Their bodies stay hidden until the evaluation is published."""
        return f"evaluation:{self.pk}"

    def facts(self) -> dict[str, int | str]:
        """The facts that name this evaluation in an entry."""
        return {"evaluation": self.pk, "agent": self.agent.slug}


class LabReport(Guarded):
    """A lab report that was attached to a draft. Its file is withheld until the evaluation is published."""

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="reports")
    # The file as it was given, and its SHA-256. A redaction empties the file.
    content = models.BinaryField()
    hash = models.CharField(max_length=64)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("log_report", args=[self.entry_id])

    @property
    def is_redacted(self) -> bool:
        return not self.content

    @cached_property
    def parsed(self) -> Report | None:
        return None if self.is_redacted else parse_report(bytes(self.content))


class Correction(Guarded):
    # `is_mend`, for a query.
    MEND = Q(score__marks=F("score__previous__marks"))

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="corrections")
    date = models.DateField(_("date"))
    reason = models.TextField(_("reason"))
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        verbose_name = _("correction")
        verbose_name_plural = _("corrections")

    def __str__(self) -> str:
        return f"{self.evaluation}, {self.date}"

    @property
    def is_mend(self) -> bool:
        """Whether it changes only links, notes or close calls, and so admits no wrong answer."""
        return not self.entry.facts["changes"]


class Withdrawal(Guarded):
    evaluation = models.OneToOneField(Evaluation, models.PROTECT, related_name="withdrawal")
    date = models.DateField(_("date"))
    reason = models.TextField(_("reason"))
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.evaluation}, {self.date}"


class CheckContent(Guarded):
    """The columns of a check, a ruling or a settled answer: its `value`, and one for each of `Details`."""

    value = models.CharField(max_length=2, choices=ANSWER_CHOICES)
    note = models.TextField(blank=True)
    # A list of {"url", "archived"}.
    evidence = models.JSONField(default=list)
    close_call = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @classmethod
    def text_columns(cls) -> tuple[str, ...]:
        """The columns that hold prose, which a redaction erases."""
        prose = (models.TextField, models.JSONField)
        return tuple(column.name for column in CheckContent._meta.fields if isinstance(column, prose))

    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Details.model_fields}


class TrialCheck(CheckContent):
    """The answer that a report's verdict gives to one item."""

    report = models.ForeignKey(LabReport, models.PROTECT, related_name="checks")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=12)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    is_tried = True

    def __str__(self) -> str:
        return f"trial check {self.pk}"


class Answer(CheckContent):
    """An evaluation's settled answer to one item, secret until it is published. A correction adds a row."""

    PUBLISHED_BY = "evaluation__entry"
    CHECKLIST_ORDER = ("item__axis__position", "item__axis__pk", "item__position", "item__pk")
    TRIED = Q(*(Q(verdict=verdict, value=value) for verdict, value in ANSWER_OF.items()), _connector=Q.OR)

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="answers")
    item = models.ForeignKey(Item, models.PROTECT, related_name="answers")
    # What two blind graders said, before any ruling.
    first_answers = models.JSONField(default=list)
    # The verdict of the item's trial, if that decided it. It stays when an editor gives another answer.
    verdict = models.CharField(max_length=12, blank=True)
    inherited_from = models.ForeignKey(Evaluation, models.PROTECT, null=True, related_name="heirs")
    # Only for an answer that was carried over with no new check: where and when it was last checked,
    # and the verdict that gave it, if it was tried then.
    checked_in = models.ForeignKey(Evaluation, models.PROTECT, null=True, db_index=False, related_name="+")
    checked_on = models.DateField(null=True)
    carried_verdict = models.CharField(max_length=12, blank=True, default="", db_default="")
    correction = models.ForeignKey(Correction, models.PROTECT, null=True, related_name="answers")
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replacement")
    # The check, ruling or correction whose body holds the note and the evidence. A carried answer shares
    # it with its source, so one redaction erases both.
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")

    class Meta:
        # So that a ranking finds the carried answers without reading the others.
        indexes = [
            models.Index(
                fields=["evaluation", "checked_on"],
                condition=Q(checked_on__isnull=False),
                name="carried_answers",
            ),
            # Without it, SQLite reads every answer for each new evaluation.
            models.Index(
                fields=["checked_in"], condition=Q(checked_in__isnull=False), name="answers_checked_in"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["evaluation", "item"], condition=Q(correction=None), name="one_first_answer_per_item"
            ),
            models.CheckConstraint(
                condition=Q(correction=None, replaces=None)
                | Q(correction__isnull=False, replaces__isnull=False),
                name="only_a_correction_replaces_an_answer",
            ),
        ]

    def __str__(self) -> str:
        return f"answer {self.pk}"

    @property
    def basis(self) -> Basis:
        return basis_of(self.verdict, self.value, self.carried_verdict)

    @property
    def is_carried(self) -> bool:
        return self.checked_in_id is not None

    def origin(self) -> dict[str, Any]:
        """The columns that mark it as carried over, for a row that takes its place with no new check."""
        names = ("inherited_from_id", "checked_in_id", "checked_on", "carried_verdict")
        return {name: getattr(self, name) for name in names} if self.is_carried else {}

    @property
    def any_verdict(self) -> str:
        """The verdict of its own trial or of the earlier one. It chooses the words for the answer."""
        return self.verdict or self.carried_verdict

    @property
    def is_tried(self) -> bool:
        return self.basis == "tried"

    @property
    def depends(self) -> bool:
        """Whether it was tried, and what happened depended on the product's own judge model."""
        return self.is_tried and self.verdict == DEPENDS

    @property
    def against_trial(self) -> bool:
        return bool(self.verdict) and not self.is_tried

    @property
    def model_labelled(self) -> bool:
        return self.basis == "read" and self.evaluation.model_labelled


class Score(Guarded):
    """An evaluation's result from a date on. Publishing makes the first, and each correction another."""

    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="scores")
    date = models.DateField()
    # The answers then in force, as `Scheme.pack` writes them.
    marks = models.TextField()
    overall = FractionField(null=True)
    # The overall score if the close calls all went one way.
    low = FractionField(null=True)
    high = FractionField(null=True)
    correction = models.OneToOneField(Correction, models.PROTECT, null=True, related_name="score")
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.evaluation}, {self.date}"

    @cached_property
    def result(self) -> Result:
        scheme = self.evaluation.version.scheme
        return score(scheme, scheme.unpack(self.marks))
