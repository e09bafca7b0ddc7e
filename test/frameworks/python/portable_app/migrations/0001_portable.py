from checks import read
from django.db import migrations, models

NEW_ID = models.Func(function="portable.gen_ulid_v7")


class Migration(migrations.Migration):
    operations = [
        migrations.RunSQL(read("portable_migration.sql"), migrations.RunSQL.noop),
        migrations.CreateModel(
            "Order", [("id", models.UUIDField(primary_key=True, db_default=NEW_ID))]
        ),
    ]
