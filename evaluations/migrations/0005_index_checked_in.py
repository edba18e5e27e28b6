from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0004_carried_index"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("checked_in__isnull", False)),
                fields=["checked_in"],
                name="answers_checked_in",
            ),
        ),
    ]
