import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwedRedaction",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="ledger.entry",
                    ),
                ),
                ("reason", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="SelfAudit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(verbose_name="time")),
                ("size", models.BigIntegerField(verbose_name="entries checked")),
                ("problems", models.JSONField(default=list, verbose_name="problems")),
            ],
            options={
                "verbose_name": "self-audit",
                "verbose_name_plural": "self-audits",
            },
        ),
        migrations.CreateModel(
            name="Redaction",
            fields=[],
            options={
                "verbose_name": "redaction",
                "verbose_name_plural": "redactions",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("ledger.entry",),
        ),
    ]
