"""The manual's migration for src/portable.sql, in a Django project of its own."""

import os

import django
from checks import check, done, read
from django.conf import settings
from django.core.management import call_command
from django.db import connection

database = {"ENGINE": "django.db.backends.postgresql", "NAME": os.environ["PGDATABASE"]}
settings.configure(INSTALLED_APPS=["portable_app"], DATABASES={"default": database})
django.setup()


def column(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return [row[0] for row in cursor]


TABLES = """SELECT schemaname || '.' || tablename FROM pg_tables
    WHERE schemaname IN ('public', 'portable') ORDER BY 1"""
INSERT = "INSERT INTO portable_app_order DEFAULT VALUES RETURNING id"

for when in "in a new database", "after a reset":
    call_command("migrate", verbosity=0)
    expected = ["public.django_migrations", "public.portable_app_order"]
    check(column(TABLES), expected, f"{when}, tables go where they did before")
    check(
        column(read("test/frameworks/portable_check.sql")), [True], "the functions work"
    )
    check(column(INSERT)[0].version, 7, "and so does a default")
    call_command("migrate", "portable_app", "zero", verbosity=0)
done()
