import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("seq", models.BigIntegerField(primary_key=True, serialize=False)),
                ("leaf", models.BinaryField()),
                ("hashes", models.BinaryField()),
                ("kind", models.CharField(max_length=64)),
                ("at", models.DateTimeField()),
                ("seal", models.CharField(blank=True, max_length=64)),
                ("opens", models.CharField(blank=True, max_length=64)),
                ("redacts", models.BigIntegerField(blank=True, null=True, unique=True)),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Handle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=32, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="LogKey",
            fields=[
                ("first_size", models.BigIntegerField(primary_key=True, serialize=False)),
                ("verifier", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Body",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="body",
                        serialize=False,
                        to="ledger.entry",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["kind", "seq"], name="ledger_entry_kind"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["seal", "seq"], name="ledger_entry_seal"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["opens", "seq"], name="ledger_entry_opens"),
        ),
        migrations.AddField(
            model_name="handle",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="handle",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
