"""The manual's steps for Django's migrations, in a new project."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
from checks import TIME, check, done, read

MANUAL = read("docs/frameworks.md")
EXTENSION, REPLACE_COLUMN = re.findall(r"^```python\n(.*?)^```", MANUAL, re.M | re.S)
SETTINGS = f"""
INSTALLED_APPS = [
    "django.contrib.admin", "django.contrib.auth", "django.contrib.contenttypes", "shop"
]
AUTH_USER_MODEL = "shop.User"
SECRET_KEY = "{os.urandom(32).hex()}"
DATABASES = {{"default": {{
    "ENGINE": "django.db.backends.postgresql", "NAME": "{os.environ["PGDATABASE"]}"
}}}}
"""
MODELS = """
from django.contrib.auth.models import AbstractUser
from django.db import models
from .created_at import UlidTimeCheck, UlidTimeField, UlidTimeManager
from .fields import UlidField

NEW_ID = models.Func(function="gen_ulid_v7")

class User(AbstractUser):
    id = UlidField(primary_key=True, db_default=NEW_ID, editable=False)

class Order(models.Model):
    id = models.UUIDField(primary_key=True, db_default=NEW_ID, editable=False)
"""
STORED_TIME = """
    created_at = models.DateTimeField(auto_now_add=True, db_index=True, null=True)
"""
COMPUTED_TIME = """
    created_at = UlidTimeField()
    objects = UlidTimeManager()

    class Meta:
        constraints = [UlidTimeCheck(name="order_created_at_check")]
"""

project = Path(tempfile.mkdtemp())
app = project / "shop"
database = psycopg.connect(autocommit=True)


def manage(*arguments):
    """The last line that the command prints."""
    command = [sys.executable, "-m", "django", *arguments, "--settings=settings"]
    result = subprocess.run(
        [*command, "--skip-checks"], cwd=project, capture_output=True, text=True
    )
    return (result.stdout + result.stderr).splitlines()[-1].strip()


def make_migration(name, time_field):
    (app / "models.py").write_text(MODELS + time_field)
    manage("makemigrations", "shop", f"--name={name}", "--noinput")
    [path] = app.glob(f"migrations/*_{name}.py")
    return path


def paste(path, snippet, place):
    """Puts the operations of one of the manual's snippets in place of a pattern."""
    imports, operations = snippet.split("operations = [\n")
    operations = operations.split("    # ")[0]
    text, count = re.subn(place, operations, path.read_text(), count=1, flags=re.S)
    assert count == 1
    path.write_text(imports + text)


def value(query):
    return database.execute(query).fetchone()[0]


def custom_user():
    paste(make_migration("initial", STORED_TIME), EXTENSION, r"(?<=operations = \[\n)")
    check(manage("migrate")[-2:], "OK", "an app with the user model migrates")
    link = """SELECT format_type(atttypid, NULL) FROM pg_attribute
        WHERE attrelid = 'django_admin_log'::regclass AND attname = 'user_id'"""
    check(value(link), "ulid", "another app's link to a user is a ulid")
    found = manage(
        "createsuperuser", "--noinput", "--username=a", "--email=a@a.example"
    )
    check(found, "Superuser created successfully.", "a user can be made")


def existing_column():
    objects = """SELECT ARRAY[
        (SELECT count(*) FROM pg_index WHERE indrelid = 'shop_order'::regclass),
        (SELECT count(*) FROM pg_statistic_ext),
        (SELECT count(*) FROM pg_constraint
            WHERE conrelid = 'shop_order'::regclass AND contype = 'c')]"""
    database.execute("INSERT INTO shop_order VALUES (gen_ulid_v7(%s), now())", [TIME])
    path = make_migration("time", COMPUTED_TIME)
    found = manage("migrate")
    check("Modifying GeneratedFields" in found, True, "AlterField cannot convert it")

    paste(path, REPLACE_COLUMN, r"migrations\.AlterField\(.*?\n        \),")
    check(manage("migrate")[-2:], "OK", "the manual's operations can")
    check(value("SELECT created_at FROM shop_order"), TIME, "a row has its id's time")
    check(
        value(objects), [1, 1, 2], "one index is left, with statistics and two CHECKs"
    )
    check(manage("makemigrations"), "No changes detected", "and no difference")
    manage("migrate", "shop", "0001")
    check(value(objects), [2, 0, 0], "the migration can be reversed")


app.mkdir()
(app / "__init__.py").touch()
(project / "settings.py").write_text(SETTINGS)
for name in "fields.py", "created_at.py":
    shutil.copy(f"examples/django/{name}", app)
custom_user()
existing_column()
done()
