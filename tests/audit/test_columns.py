"""No column of a published model can change unseen, unless it is exempted here with a reason."""

import datetime
from functools import partial

import pytest
from django.apps import apps
from django.db import IntegrityError, models, transaction
from django.db.models import F, QuerySet

from evaluations.audit.holdings import COPIES
from evaluations.audit.self_audit.copies import MIRRORS
from evaluations.audit.self_audit.running import data_problems
from evaluations.outcomes.models import Block, Stream
from ledger.errors import Refused
from ledger.models import Entry
from methodology.guards import Guarded
from tests.audit.rich_site import RichSite
from tests.factories import make_correction, make_version
from tests.releases.steps import release
from tests.tried.reports import make_tried

EXEMPTIONS = {
    "The graders' own working state. What they submit is in sealed entries, and the answers are audited.": """
        Assignment.basis Assignment.evaluation Assignment.former_graders Assignment.grader
        Assignment.submitted Check.assignment Check.confirmed Check.first_value Check.inherited_from
        Check.unsealed""",
    "What a reader typed, or an editor wrote to a maker. It is never public, and never in the ledger.": """
        Challenge.argument Challenge.contact Challenge.links Challenge.proposed Statement.declined_because
        Challenge.language StatementLink.sent_to""",
    "Part of a private link.": """
        Challenge.token_digest Invitation.key_hash StatementLink.expires StatementLink.token_digest""",
    "Used only to import or redact lines. No page shows it.": """
        Batch.file_digest Batch.file_number Batch.is_ledger Block.last Refusal.file_digest Stream.revision""",
    "When the site received it, perhaps while the stream was private. No entry states this time.": """
        Batch.received ClaimWithdrawal.received Erasure.received MakerClaim.received Refusal.received""",
    "Remarks on the sent file, which is not kept. No entry states them.": "Batch.warnings",
    "Where a draft came from. An entry states it only for a carried answer.": "Answer.inherited_from",
    "Only the order of the self-check's questions. Their texts and items are audited.": "Question.position",
}
EXEMPT = {name: reason for reason, names in EXEMPTIONS.items() for name in names.split()}


def published_models():
    """Those that name an entry, or that are frozen with one. The ledger's own tables have triggers."""
    return [
        model
        for model in apps.get_models()
        if model._meta.app_label not in ("ledger", "audit")
        and (issubclass(model, Guarded) or any(field.related_model is Entry for field in model._meta.fields))
    ]


def declared_columns():
    """Every column that a declaration has compared with an entry, directly or on the way to another."""
    paths = [
        (each.model, path) for each in MIRRORS for path in (each.link, *each.only, *each.columns.values())
    ]
    for each in COPIES:
        links = [each.link.name] if isinstance(each.link, F) else []
        paths += [(each.model, path) for path in (*links, *each.fields, *each.codes.values())]
    for model, path in paths:
        for name in path.split("__"):
            if name != "pk":
                yield f"{model.__name__}.{name}"
                model = model._meta.get_field(name).related_model


def another_value(field, row):
    value = getattr(row, field.attname)
    if field.is_relation:
        others = QuerySet(field.related_model).exclude(pk=value)
        taken = QuerySet(field.model).exclude(**{field.name: None}).values(field.name)
        return (others.exclude(pk__in=taken) if field.unique else others).values_list("pk", flat=True).last()
    if isinstance(value, bool):
        return not value
    if isinstance(field, models.BinaryField):
        return b"{}"
    if isinstance(field, models.JSONField):
        return {"other": 1}
    if isinstance(value, datetime.date):
        return value + datetime.timedelta(days=1)
    return value + ("x" if isinstance(value, str) else 7)


def published_rows(model):
    return QuerySet(model).filter(**{f"{model.PUBLISHED_BY}__isnull": False}).order_by("pk")


def is_audited(field):
    rows = [] if field.many_to_many else published_rows(field.model).reverse()
    return any(is_change_noticed(field, row) for row in rows)


def is_change_noticed(field, row):
    try:
        with transaction.atomic():
            QuerySet(field.model).filter(pk=row.pk).update(**{field.attname: another_value(field, row)})
            problems = data_problems()
            transaction.set_rollback(True)
    except IntegrityError:
        return False
    return bool(problems)


@pytest.mark.slow
def test_every_column_of_a_published_model_is_audited_or_exempted(db):
    site = RichSite()
    # So that each link has another row to point to.
    make_version("2.0")
    make_tried("Cy", site.version, "YN", publish=False)
    make_correction(site.evaluation, "a.1", "N")
    release(site.evaluation, "next", None)
    Stream.objects.create(agent=site.agent, name="other")
    fields = {
        f"{model.__name__}.{field.name}": field
        for model in published_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if not field.primary_key
    }
    declared = set(declared_columns())
    assert EXEMPT.keys() <= fields.keys() - declared, "these exemptions are no longer needed"
    # The self-audit compares the rest with its replay. Each must prove it.
    unseen = [name for name in fields.keys() - declared - EXEMPT.keys() if not is_audited(fields[name])]
    assert not unseen, f"Declare these in an entries.py, or exempt them: {sorted(unseen)}"


def test_a_published_row_refuses_to_be_saved_updated_or_deleted(db):
    RichSite()
    for model in published_models():
        assert issubclass(model, Guarded), model
        row, column = published_rows(model).first(), model._meta.fields[1].attname
        changes = [row.save, row.delete]
        if model is not Block:
            changes += [
                model.objects.all().delete,
                partial(model.objects.update, **{column: getattr(row, column)}),
            ]
        for change in changes:
            with pytest.raises(Refused, match="Published data never changes"):
                change()
