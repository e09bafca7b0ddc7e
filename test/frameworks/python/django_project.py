"""A Django project around examples/django.  Import this before any model."""

import importlib
import io
import os
import warnings

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection

DATABASE = os.environ["PGDATABASE"]
POSTGRES = {"ENGINE": "django.db.backends.postgresql"}
CONTRIB = ["admin", "auth", "contenttypes", "messages", "postgres", "sessions"]

# Django only warns when it is given a time with no zone.
warnings.simplefilter("error", RuntimeWarning)

settings.configure(
    INSTALLED_APPS=[
        *(f"django.contrib.{name}" for name in CONTRIB),
        "examples.django",
        "django_app",
    ],
    DATABASES={
        "default": {**POSTGRES, "NAME": DATABASE},
        "copy": {**POSTGRES, "NAME": f"{DATABASE}_copy"},
        "sqlite": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"},
    },
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
    ALLOWED_HOSTS=["testserver"],
    ROOT_URLCONF="django_app.urls",
    SECRET_KEY=os.urandom(32).hex(),
    STATIC_URL="static/",
    TIME_ZONE="Asia/Tokyo",
)
django.setup()


def manage(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    importlib.invalidate_caches()
    return output.getvalue()


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.description and cursor.fetchone()[0]


def rows_read():
    return sql("SELECT probe.rows_read()")


def models_of(*names):
    """The test's own models, which cannot be imported before Django is set up."""
    return [apps.get_model("django_app", name) for name in names]
