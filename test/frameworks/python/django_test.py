"""examples/django, on psycopg."""

import importlib
import io
import os
import tempfile

import django
from checks import TO_ULID, check, check_lookups, check_malformed, client_ids
from checks import done, fixture, is_version_7, raised
from django.apps import apps
from django.conf import settings
from django.contrib.postgres.aggregates import ArrayAgg
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.models import prefetch_related_objects
from django.db.models.expressions import DatabaseDefault
from django.forms import modelform_factory

DATABASE = os.environ["PGDATABASE"]
settings.configure(
    INSTALLED_APPS=["examples.django", "django_app"],
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    DATABASES={
        alias: {"ENGINE": "django.db.backends.postgresql", "NAME": name}
        for alias, name in [("default", DATABASE), ("copy", f"{DATABASE}_copy")]
    },
)
django.setup()
Order, Item = apps.get_app_config("django").get_models()
Tag, Twin = apps.get_app_config("django_app").get_models()


def manage(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    importlib.invalidate_caches()
    return output.getvalue()


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.description and cursor.fetchone()[0]


def ids(rows):
    return [row.id for row in rows]


def schema():
    manage("makemigrations", "django", "django_app")
    manage("migrate")
    types = """SELECT array_agg(udt_name::text ORDER BY column_name)
        FROM information_schema.columns
        WHERE table_name IN ('django_order', 'django_item')"""
    check(sql(types), ["ulid", "ulid", "ulid", "_ulid"], "migrate makes ulid columns")
    check(manage("makemigrations"), "No changes detected\n", "and leaves no difference")
    guess = "id = models.TextField(primary_key=True)  # This field type is a guess."
    check(guess in manage("inspectdb", "django_item"), True, "inspectdb guesses text")


@transaction.atomic
def lookups():
    sql("SELECT probe.seed('django_order')")
    check_lookups(
        lambda: sql("SELECT probe.rows_read()"),
        one=lambda key: [Order.objects.get(pk=key).id],
        many=lambda keys: ids(Order.objects.filter(id__in=keys)),
        after=lambda key: ids(Order.objects.filter(id__gt=key).order_by("id")[:2]),
        since=lambda time: ids(Order.since(time)),
    )
    transaction.set_rollback(True)


def arrays(when):
    order = Order.objects.create(replaces=[fixture.id.lower(), fixture.absent])
    order.refresh_from_db()
    check(order.replaces, [fixture.id, fixture.absent], f"an array is a list {when}")
    found = Order.objects.filter(pk=order.pk).aggregate(all=ArrayAgg("id"))
    check(found, {"all": [order.id]}, "and so is ArrayAgg")


def relations(order):
    item = Item.objects.create(order=order)
    tag = Tag.objects.create()
    tag.orders.add(order)
    tag.orders.add(order.id.lower())
    prefetch_related_objects([order], "items", "tags")
    found = ids(order.items.all()), ids(order.tags.all()), ids(tag.orders.all())
    check(found, ([item.id], [tag.id], [order.id]), "relations load")


def inserts():
    order = Order.objects.create()
    check(is_version_7(order.id), True, "the database makes an id")
    relations(order)
    made = [model.objects.bulk_create([model()])[0].id for model in (Order, Twin)]
    found = [type(key) for key in made]
    check(found, [DatabaseDefault] * 2, "bulk_create reads no id back, as for uuid")
    Order.objects.bulk_create(Order(id=key.lower()) for key in fixture.next)
    found = sorted(Order.objects.in_bulk(fixture.next))
    check(found, fixture.next, "it takes the client's ids")
    for case, key in client_ids():
        order = Order.objects.create(id=key)
        check(order.id, key.upper(), f"the client makes an id in {case} case")
        relations(order)
    orphan = Item(order_id=fixture.absent)
    check(raised(orphan.save), IntegrityError, "the foreign key holds")


def forms():
    form = modelform_factory(Tag, fields=["parent"])
    saved = [form({"parent": text}).save().parent for text in (fixture.id.lower(), "")]
    check(saved, [fixture.id, None], "a form takes an id, or none")
    check(list(form({"parent": "nope"}).errors), ["parent"], "and refuses a bad one")


def dump():
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        manage("dumpdata", "--output", file.name)
        manage("migrate", "--database=copy")
        manage("loaddata", "--database=copy", file.name)
    rows = Order.objects.order_by("id").values_list("id", "replaces", "items", "tags")
    check(list(rows.using("copy")), list(rows), "dumpdata loads into a new database")


def uuid_column():
    check(Twin.objects.create().id.version, 7, "UUIDField works with gen_ulid_v7()")
    sql(TO_ULID)
    check(
        raised(Twin.objects.first().save), ValidationError, "but not on a ulid column"
    )


schema()
lookups()
arrays("after migrate")
connection.close()
arrays("on a new connection")
inserts()
check_malformed(
    lambda key: Order.objects.get(pk=key),
    lambda key: Twin.objects.get(pk=key),
    ValidationError,
)
forms()
dump()
uuid_column()
done()
