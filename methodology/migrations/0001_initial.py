import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Axis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0, verbose_name="position")),
                ("key", models.CharField(max_length=100, verbose_name="id")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("question", models.TextField(blank=True, verbose_name="question")),
                ("weight", models.PositiveIntegerField(default=1, verbose_name="weight")),
            ],
            options={
                "verbose_name": "axis",
                "verbose_name_plural": "axes",
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0, verbose_name="position")),
                ("key", models.CharField(max_length=100, verbose_name="id")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("yes_when", models.TextField(blank=True, verbose_name="yes when")),
                ("not_enough", models.TextField(blank=True, verbose_name="not enough")),
                ("not_applicable_when", models.TextField(blank=True, verbose_name="not applicable when")),
                ("notes", models.TextField(blank=True, verbose_name="notes")),
                (
                    "axis",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="methodology.axis",
                        verbose_name="axis",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "ordering": ["axis__position", "axis_id", "position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Agent Trust Index", max_length=200, verbose_name="name")),
                ("introduction", models.TextField(blank=True, verbose_name="introduction")),
                ("coverage", models.TextField(blank=True, verbose_name="what this edition covers")),
                ("about", models.TextField(blank=True, verbose_name="about")),
                (
                    "data_licence",
                    models.CharField(blank=True, max_length=200, verbose_name="licence of the data"),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("ko", "한국어")],
                        default="en",
                        max_length=10,
                        verbose_name="language",
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64, verbose_name="time zone")),
                ("translations", models.JSONField(blank=True, default=dict)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.entry"
                    ),
                ),
            ],
            options={
                "verbose_name": "index settings",
                "verbose_name_plural": "index settings",
            },
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=100, unique=True, verbose_name="version")),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                ("language", models.CharField(default="en", max_length=10, verbose_name="language")),
                (
                    "weighting",
                    models.CharField(
                        choices=[
                            ("axes", "The mean of the axis scores"),
                            ("items", "Every item counts alike"),
                        ],
                        default="axes",
                        max_length=5,
                        verbose_name="overall score",
                    ),
                ),
                ("text", models.TextField(blank=True, verbose_name="text")),
                ("change_note", models.TextField(blank=True, verbose_name="change note")),
                (
                    "entry",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.entry",
                    ),
                ),
            ],
            options={
                "verbose_name": "methodology version",
                "verbose_name_plural": "methodology versions",
            },
        ),
        migrations.CreateModel(
            name="Translation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=10)),
                ("model_translated", models.BooleanField()),
                ("wording", models.JSONField(default=dict)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ledger.entry"
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="translations",
                        to="methodology.version",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0, verbose_name="position")),
                ("question", models.TextField(verbose_name="question")),
                ("advice", models.TextField(blank=True, verbose_name="advice")),
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="methodology.item",
                        verbose_name="item",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="methodology.version"),
                ),
            ],
            options={
                "verbose_name": "self-check question",
                "verbose_name_plural": "self-check questions",
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="item",
            name="version",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="methodology.version"),
        ),
        migrations.AddField(
            model_name="axis",
            name="version",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="methodology.version"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("version", "key"), name="item_once_per_version"),
        ),
        migrations.AddConstraint(
            model_name="axis",
            constraint=models.UniqueConstraint(fields=("version", "key"), name="axis_once_per_version"),
        ),
    ]
