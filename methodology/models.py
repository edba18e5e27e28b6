import datetime
from functools import cached_property

from dateutil.relativedelta import relativedelta
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from ledger.models import Entry
from methodology.guards import Guarded
from methodology.names import MAX_ID_LENGTH
from methodology.rules import items_allowing_na
from methodology.scoring import NOT_APPLICABLE, Scheme
from methodology.specs import MAX_TITLE_LENGTH


class Profile(Guarded):
    """What the index says of itself. The newest row is in force."""

    name = models.CharField(_("name"), max_length=200, default="Agent Trust Index")
    introduction = models.TextField(_("introduction"), blank=True)
    coverage = models.TextField(_("what this edition covers"), blank=True)
    about = models.TextField(_("about"), blank=True)
    data_licence = models.CharField(_("licence of the data"), max_length=200, blank=True)
    language = models.CharField(_("language"), max_length=10, default="en", choices=settings.LANGUAGES)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    translations = models.JSONField(default=dict, blank=True)
    # The age of a graded version at which readers see a tag, and the inbox asks for a new evaluation.
    regrade_after_months = models.PositiveSmallIntegerField(default=6)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    class Meta:
        verbose_name = _("index settings")
        verbose_name_plural = _("index settings")

    def __str__(self) -> str:
        return self.name

    def name_in(self, language: str) -> str:
        return str(self.translations.get(language, {}).get("name") or self.name)

    def fresh_until(self, date: datetime.date) -> datetime.date:
        """The last day on which a version of this date is not out of date."""
        return date + relativedelta(months=self.regrade_after_months)


class Version(Guarded):
    class Weighting(models.TextChoices):
        AXES = "axes", _("The mean of the axis scores")
        ITEMS = "items", _("Every item counts alike")

    label = models.CharField(_("version"), max_length=MAX_ID_LENGTH, unique=True)
    name = models.CharField(_("name"), max_length=200, blank=True)
    language = models.CharField(_("language"), max_length=10, default="en")
    weighting = models.CharField(_("overall score"), max_length=5, choices=Weighting, default=Weighting.AXES)
    text = models.TextField(_("text"), blank=True)
    change_note = models.TextField(_("change note"), blank=True)
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name = _("methodology version")
        verbose_name_plural = _("methodology versions")

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("methodology_version", args=[self.label])

    @property
    def is_published(self) -> bool:
        return self.entry_id is not None

    @cached_property
    def scheme(self) -> Scheme:
        """What scores depend on. It is read from the ledger, so only a published version has it."""
        assert self.entry is not None
        return Scheme.from_facts(self.entry.facts)

    @property
    def trials(self) -> dict[str, str]:
        """From each item that a lab trial decides to that trial. Only a published version has it."""
        assert self.entry is not None
        return dict(self.entry.facts.get("trials", {}))

    @cached_property
    def allowing_na(self) -> frozenset[str]:
        return items_allowing_na(dict(self.item_set.values_list("key", "not_applicable_when")))


class VersionPart(Guarded):
    PUBLISHED_BY = "version__entry"

    version = models.ForeignKey(Version, models.CASCADE)
    position = models.PositiveIntegerField(_("position"), default=0)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def _refuse_if_published(self) -> None:
        super()._refuse_if_published()
        # Nothing can be added to a published version, either.
        self.version._refuse_if_published()


class Axis(VersionPart):
    key = models.CharField(_("id"), max_length=MAX_ID_LENGTH)
    title = models.CharField(_("title"), max_length=200)
    question = models.TextField(_("question"), blank=True)
    weight = models.PositiveIntegerField(_("weight"), default=1)

    class Meta(VersionPart.Meta):
        verbose_name = _("axis")
        verbose_name_plural = _("axes")
        constraints = [models.UniqueConstraint(fields=["version", "key"], name="axis_once_per_version")]

    def __str__(self) -> str:
        return self.title


class Item(VersionPart):
    """One yes-or-no question. Its `key` is permanent across versions, and never reused."""

    axis = models.ForeignKey(Axis, models.CASCADE, verbose_name=_("axis"))
    key = models.CharField(_("id"), max_length=MAX_ID_LENGTH)
    title = models.CharField(_("title"), max_length=MAX_TITLE_LENGTH)
    yes_when = models.TextField(_("yes when"), blank=True)
    not_enough = models.TextField(_("not enough"), blank=True)
    not_applicable_when = models.TextField(_("not applicable when"), blank=True)
    notes = models.TextField(_("notes"), blank=True)
    trial = models.CharField(_("trial"), max_length=MAX_ID_LENGTH, blank=True)

    class Meta(VersionPart.Meta):
        verbose_name = _("item")
        verbose_name_plural = _("items")
        ordering = ["axis__position", "axis_id", "position", "pk"]
        constraints = [models.UniqueConstraint(fields=["version", "key"], name="item_once_per_version")]

    def __str__(self) -> str:
        return self.title

    @property
    def allows_na(self) -> bool:
        if self.not_applicable_when or not self.version_id:
            return bool(self.not_applicable_when)
        return self.key in self.version.allowing_na

    def accepts(self, answer: str) -> bool:
        return answer != NOT_APPLICABLE or self.allows_na


class Question(VersionPart):
    """A self-check question, tied to one item."""

    item = models.OneToOneField(Item, models.CASCADE, verbose_name=_("item"))
    question = models.TextField(_("question"))
    advice = models.TextField(_("advice"), blank=True)

    class Meta(VersionPart.Meta):
        verbose_name = _("self-check question")
        verbose_name_plural = _("self-check questions")

    def __str__(self) -> str:
        return self.question


class Translation(Guarded):
    """A version's wording in another language. The newest row for a language is in force."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="translations")
    language = models.CharField(max_length=10)
    model_translated = models.BooleanField()
    # The `text`, `axes`, `items` and `selfcheck` of a `TranslationSpec`.
    wording = models.JSONField(default=dict)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.version} ({self.language})"
