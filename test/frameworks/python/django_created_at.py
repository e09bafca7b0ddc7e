"""Django refuses a given created_at, and gets copies and upserts right."""

import json
from copy import copy
from datetime import UTC, datetime, timedelta

from checks import BACKDATED, SINCE, TIME, backdate, check, fixture, raised
from django.core import serializers
from django.db import ProgrammingError, connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models.expressions import DatabaseDefault
from django.db.models.functions import Now
from django.test.utils import isolate_apps
from django_project import sql

from examples.django.created_at import UlidTimeField, id_at
from examples.django.fields import UlidField


def save(row, time, **options):
    row.created_at = time
    row.save(**options)


def load_fixture(model, time):
    rows = [{"model": model._meta.label, "fields": {"created_at": time}}]
    for row in serializers.deserialize("json", json.dumps(rows)):
        row.save()


def check_backdating(model):
    rows = model.objects
    made = backdate("Django", Order=model, id_at=id_at)
    found = made.created_at, rows.get().created_at
    check(
        found, (BACKDATED,) * 2, f"{model.__name__}: the manual's line backdates a row"
    )
    rows.bulk_create(model(id=id_at(SINCE)) for _ in range(100))
    valid = f"SELECT count(*) FROM {model._meta.db_table} WHERE uuid_is_v7(id::uuid)"
    check(sql(valid), 101, "such ids differ, and are of version 7")
    rows.all().delete()

    early = datetime(1969, 12, 31, 23, 59, 59, 999999, UTC)
    check("before 1970" in refusal(lambda: id_at(early)), True, "no id is that early")
    naive = datetime(2020, 1, 1)
    check("no time zone" in refusal(lambda: id_at(naive)), True, "a zone is needed")


def as_copy(row, adding=True):
    """Django's documented way to copy a row."""
    row.pk = None
    row._state.adding = adding
    return row


def check_copies(model):
    rows = model.objects
    original = rows.create(id=id_at(TIME))
    start = datetime.now(UTC) - timedelta(seconds=1)

    def load():
        return rows.get(pk=original.pk)

    def bulk_create(row):
        rows.bulk_create([row])

    for name, row, write in [
        ("a loaded row", as_copy(load()), model.save),
        ("a row that was just made", as_copy(copy(original)), model.save),
        ("a row that only lost its id", as_copy(load(), adding=False), model.save),
        ("a row in bulk_create()", as_copy(load()), bulk_create),
    ]:
        write(row)
        stored = rows.get(pk=row.pk).created_at
        found = stored > start, row.created_at
        check(found, (True, stored), f"a copy of {name} has today's time")
    found = refusal(lambda: save(as_copy(load()), SINCE))
    check("is the time of the id" in found, True, "a copy cannot be given a time")
    rows.all().delete()


@transaction.atomic
def check_upserts(model):
    stored = model.objects.create(id=id_at(TIME), code="A")

    def upsert(on="code", **values):
        [row] = model.objects.bulk_create(
            [model(code="A", title="new", **values)],
            update_conflicts=True,
            unique_fields=[on],
            update_fields=["title"],
        )
        return row

    for name, row in {
        "an upsert": upsert(),
        "an upsert with None for the id": upsert(id=None),
        "an upsert on the id": upsert("pk", id=stored.id),
        "update_or_create()": model.objects.update_or_create(
            code="A", create_defaults={"id": id_at(SINCE)}
        )[0],
    }.items():
        check(
            (row.id, row.created_at), (stored.id, TIME), f"{name} gives the stored id"
        )
    found = refusal(lambda: upsert(created_at=SINCE))
    check("is the time of the id" in found, True, "an upsert with a time is refused")
    found = refusal(lambda: upsert(id=id_at(SINCE)))
    check("this upsert has an id" in found, True, "so is one whose id could be wrong")
    transaction.set_rollback(True)


def check_refused(model):
    rows = model.objects
    key, other = id_at(TIME), id_at(TIME)
    row = rows.create(id=key)
    check(vars(row).get("created_at"), TIME, "an insert reads created_at back")
    check(raised(rows.get().save), None, "a loaded row can be saved")
    check(raised(rows.defer("created_at").get().save), None, "also without its time")
    del row.created_at
    check(row.created_at, TIME, "a deleted attribute is loaded again")

    changed = model(id=key, created_at=SINCE)
    time = {"created_at": SINCE}
    state = MigrationLoader(connection).project_state()
    historical = state.apps.get_model(model._meta.label)
    for name, write in {
        "create()": lambda: rows.create(**time),
        "a time as text": lambda: rows.create(created_at=fixture.since),
        "save() of a new row": lambda: save(model(), SINCE),
        "get_or_create()": lambda: rows.get_or_create(**time),
        "bulk_create()": lambda: rows.bulk_create(iter([model(**time)])),
        "loaddata": lambda: load_fixture(model, fixture.since),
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

    upsert = {"update_fields": list(time), "unique_fields": ["id"]}
    found = raised(
        transaction.atomic(
            lambda: rows.bulk_create([model()], update_conflicts=True, **upsert)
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
    check_backdating(model)
    check_copies(model)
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
