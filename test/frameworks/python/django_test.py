"""examples/django, on psycopg."""

import tempfile
from uuid import uuid4

from checks import IN_WINDOW, TO_ULID, WINDOW, check, check_by_index, check_dates
from checks import check_lookups, check_malformed, client_ids
from checks import done, fixture, is_version_7, raised
from django.apps import apps
from django.contrib.postgres.aggregates import ArrayAgg
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, connections, transaction
from django.db.models import Max, prefetch_related_objects
from django.forms import inlineformset_factory, modelform_factory
from django_created_at import check_created_at, check_plain_model, check_upserts
from django_links import check_links
from django_pages import check_admin, check_api, check_inline, check_search
from django_project import manage, models_of, rows_read, sql

from examples.django.admin import DatabaseKeyFormSet

Order, Item, Visit = apps.get_app_config("django").get_models()
Tag, Twin, Coupon = models_of("Tag", "Twin", "Coupon")


def ids(rows):
    return [row.id for row in rows]


def schema():
    manage("makemigrations", "django", "django_app")
    for database in "default", "copy":
        connections[database].cursor().execute("CREATE EXTENSION ulid")
    manage("migrate")
    types = """SELECT array_agg(udt_name::text ORDER BY column_name)
        FROM information_schema.columns
        WHERE table_name IN ('django_order', 'django_item')"""
    expected = ["timestamptz", "ulid", "ulid", "text", "ulid", "_ulid"]
    check(sql(types), expected, "migrate makes ulid columns")
    check(manage("makemigrations"), "No changes detected\n", "and leaves no difference")
    for table in "django_order", "django_visit":
        check(sql(f"SELECT probe.is_tied('{table}')"), True, f"{table} has the CHECK")
    guess = "id = models.TextField(primary_key=True)  # This field type is a guess."
    check(guess in manage("inspectdb", "django_item"), True, "inspectdb guesses text")


@transaction.atomic
def lookups():
    sql("SELECT probe.seed('django_order')")
    check_lookups(
        rows_read,
        one=lambda key: [Order.objects.get(pk=key).id],
        many=lambda keys: ids(Order.objects.filter(id__in=keys)),
        after=lambda key: ids(Order.objects.filter(id__gt=key).order_by("id")[:2]),
    )
    orders = Order.objects.order_by("id")
    check_dates(
        rows_read,
        newest=lambda: ids(Order.newest()[:2]),
        page_after=lambda key: ids(Order.newest(orders.get(pk=key))[:2]),
        since=lambda time: ids(Order.since(time)),
        between=lambda *times: ids(orders.filter(created_at__range=times)),
    )
    by_id = orders.filter(id__time__range=WINDOW)
    check_by_index(rows_read, "id__time", lambda: ids(by_id.all()), IN_WINDOW)
    latest = {"time": orders.get(pk=fixture.recent[1]).created_at}
    time = Max("created_at")
    check_by_index(rows_read, "Max", lambda: orders.aggregate(time=time), latest)
    check_api()
    check_admin()
    check_search(Item)
    transaction.set_rollback(True)


@transaction.atomic
def inlines():
    check_inline(Order)
    check_inline(Visit)
    items = inlineformset_factory(Order, Item, formset=DatabaseKeyFormSet, exclude=[])
    check(raised(lambda: str(items())), None, "the formset shows with no parent")
    transaction.set_rollback(True)


def uuid_key():
    sql(
        """INSERT INTO django_visit SELECT gen_ulid_v7(t)
        FROM generate_series(timestamptz '2016-01-01Z', '2017-01-01Z', '10 min') t;
        ANALYZE django_visit"""
    )
    connection.close()
    with transaction.atomic():
        count = Visit.objects.filter(created_at__range=WINDOW).count()
        found = count, rows_read() < 100
    check(found, (3, True), "a new connection uses a UUIDField's index for created_at")
    sql("TRUNCATE django_visit CASCADE")
    found = raised(Visit(id=uuid4()).save)
    check(found, IntegrityError, "a random UUID is refused")


def other_database():
    found = raised(connections["sqlite"].connect)
    check(found, None, "a second database may be SQLite")
    found = raised(manage, "migrate", "contenttypes", "--database=sqlite")
    check(found, None, "and may be migrated")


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
    made = Order.objects.bulk_create([Order()])[0]
    check(is_version_7(made.id), True, "bulk_create reads it back")
    Order.objects.bulk_create(Order(id=key.lower()) for key in fixture.next)
    found = sorted(Order.objects.in_bulk(fixture.next))
    check(found, fixture.next, "it takes the client's ids")
    for case, key in client_ids():
        order = Order.objects.create(id=key)
        check(order.id, key.upper(), f"the client makes an id in {case} case")
        relations(order)
    tag = Tag.objects.create(parent=fixture.id)
    del tag.parent
    check(tag.parent, fixture.id, "a deleted attribute is loaded again")
    orphan = Item(order_id=fixture.absent)
    check(raised(orphan.save), IntegrityError, "the foreign key holds")


def forms():
    form = modelform_factory(Tag, fields=["parent"])
    saved = [form({"parent": text}).save().parent for text in (fixture.id.lower(), "")]
    check(saved, [fixture.id, None], "a form takes an id, or none")
    check(list(form({"parent": "nope"}).errors), ["parent"], "and refuses a bad one")


def dump():
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        manage("dumpdata", "django", "django_app", "--output", file.name)
        manage("migrate", "django_app", "--database=copy")
        manage("loaddata", "--database=copy", file.name)
    rows = Order.objects.order_by("id").values_list(
        "id", "created_at", "replaces", "items", "tags"
    )
    check(list(rows.using("copy")), list(rows), "dumpdata loads into a new database")


def uuid_column():
    check(Twin.objects.create().id.version, 7, "UUIDField works with gen_ulid_v7()")
    sql(TO_ULID)
    found = raised(Twin.objects.first().save)
    check(found, ValidationError, "but not on a ulid column")


schema()
lookups()
inlines()
uuid_key()
check_created_at(Order)
check_created_at(Visit)
check_upserts(Coupon)
check_links()
check_plain_model()
other_database()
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
