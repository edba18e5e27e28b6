from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0003_carried_answers"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("checked_in__isnull", False)),
                fields=["checked_in"],
                name="carried_answers",
            ),
        ),
    ]
