from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0003_carried_answers"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("checked_on__isnull", False)),
                fields=["evaluation", "checked_on"],
                name="carried_answers",
            ),
        ),
    ]
