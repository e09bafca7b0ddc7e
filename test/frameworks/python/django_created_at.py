"""Each way to write a created_at in Django either stores it or raises an error."""

import json
from datetime import UTC, datetime

from checks import BACKDATED, SINCE, TIME, backdate, check, fixture, raised
from django.core import serializers
from django.db import ProgrammingError, connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models.expressions import DatabaseDefault
from django.db.models.functions import Now
from django.test.utils import isolate_apps
from django_project import sql

from examples.django.created_at import UlidTimeField
from examples.django.fields import UlidField


def save(row, time, **options):
    row.created_at = time
    row.save(**options)


def load_fixture(model, time):
    rows = [{"model": model._meta.label, "fields": {"created_at": time}}]
    for row in serializers.deserialize("json", json.dumps(rows)):
        row.save()


def check_honoured(model):
    rows = model.objects
    for name, write in {
        "the manual's line": lambda: backdate("Django", Order=model),
        "save()": lambda: save(model(), SINCE),
        "a time as text": lambda: rows.create(created_at=fixture.since),
        "get_or_create()": lambda: rows.get_or_create(created_at=SINCE),
        "bulk_create()": lambda: rows.bulk_create(iter([model(created_at=SINCE)])),
        "loaddata": lambda: load_fixture(model, fixture.since),
    }.items():
        write()
        found = list(rows.values_list("created_at", flat=True))
        check(found, [BACKDATED], f"{model.__name__}: {name} backdates a new row")
        rows.all().delete()

    made = rows.bulk_create(model(created_at=SINCE) for _ in range(100))
    check(made[0].created_at, BACKDATED, "the row then shows the stored time")
    valid = f"SELECT count(*) FROM {model._meta.db_table} WHERE uuid_is_v7(id::uuid)"
    check(sql(valid), 100, "such ids differ, and are of version 7")
    rows.all().delete()


def check_refused(model):
    rows = model.objects
    key, other = fixture.uuid, fixture.uuid[:-1] + "0"
    row = rows.create(id=key)
    check(vars(row).get("created_at"), TIME, "an insert reads created_at back")
    check(raised(rows.get().save), None, "a loaded row can be saved")
    check(raised(rows.defer("created_at").get().save), None, "also without its time")

    changed = model(id=key, created_at=SINCE)
    time = {"created_at": SINCE}
    state = MigrationLoader(connection).project_state()
    historical = state.apps.get_model(model._meta.label)
    for name, write in {
        "create() with an id of another time": lambda: rows.create(id=other, **time),
        "bulk_create() with one": lambda: rows.bulk_create([model(id=other, **time)]),
        "an expression": lambda: rows.create(created_at=Now()),
        "save()": lambda: save(rows.get(), SINCE),
        "update_fields": lambda: save(rows.get(), SINCE, update_fields=list(time)),
        "None": lambda: save(rows.get(), None),
        "update()": lambda: rows.filter(id=key).update(**time),
        "update() in a migration": lambda: historical.objects.update(**time),
        "bulk_update()": lambda: rows.bulk_update([changed], list(time)),
        "update_or_create()": lambda: rows.update_or_create(time, id=key),
    }.items():
        found = "is the time of the id" in refusal(write)
        check(found, True, f"{model.__name__}: {name} is refused")

    early = datetime(1969, 12, 31, 23, 59, 59, 999999, UTC)
    found = "before 1970" in refusal(lambda: rows.create(created_at=early))
    check(found, True, "so is a time that no id can hold")
    upsert = {"update_fields": list(time), "unique_fields": ["id"]}
    found = raised(
        transaction.atomic(
            lambda: rows.bulk_create([model(**time)], update_conflicts=True, **upsert)
        )
    )
    check(found, ProgrammingError, "the database refuses it in an upsert")
    check(list(rows.values_list("created_at")), [(TIME,)], "nothing was written")
    check(rows.create(id=other, created_at=TIME).created_at, TIME, "both may agree")


def refusal(write):
    try:
        with transaction.atomic():
            write()
    except ValueError as error:
        return str(error)
    return "no error"


def check_validation(model):
    """A slow generator makes sure that two new ids would differ in their times."""
    row = model()
    slow = "(SELECT gen_ulid_v7(clock_timestamp())::uuid FROM pg_sleep(0.002))"
    row.id = DatabaseDefault(models.Func(template=slow, output_field=model._meta.pk))
    check(raised(row.full_clean), None, f"{model.__name__}: a new row is valid")


@transaction.atomic
def check_created_at(model):
    check_validation(model)
    check_honoured(model)
    check_refused(model)
    check(model.check(), [], "the model passes Django's checks")
    transaction.set_rollback(True)


@isolate_apps("django_app")
def check_plain_model():
    class Plain(models.Model):
        id = UlidField(primary_key=True)
        created_at = UlidTimeField()

        class Meta:
            app_label = "django_app"

    found = [error.id for error in Plain.check()]
    check(found, ["ulid.E001", "ulid.E002"], "without the manager and CHECK it fails")
