import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0003_carried_answers"),
        ("inbox", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="unfollowed",
            name="agent",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="unfollowed", to="evaluations.agent"
            ),
        ),
    ]
