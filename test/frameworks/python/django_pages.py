"""The example's admin and REST API, through Django's test client.

Call these in a transaction.  check_inline needs no rows, and the rest need the seed.
"""

import re
from html import unescape

from checks import IN_WINDOW, check, check_by_index, fixture
from django.contrib.auth import get_user_model
from django.test import Client
from django_project import rows_read

ORDERS = "/admin/django/order/"


def links(page, parameter):
    found = re.findall(rf'<a href="(\?[^"]*{parameter}[^"]*)"[^>]*>([^<]*)<', page)
    return {text: unescape(query) for query, text in found}


def log_in(name):
    client = Client(raise_request_exception=False)
    client.force_login(get_user_model().objects.create_superuser(name))
    return client


def submit(client, path, typed):
    """Sends a page's hidden fields back, as a browser does, with what was typed."""
    hidden = r'<input type="hidden" name="([^"]*)"(?: value="([^"]*)")?'
    fields = re.findall(hidden, client.get(path).text)
    form = {name: unescape(value) for name, value in fields}
    return client.post(path, form | typed).status_code


def check_inline(parent):
    name = parent._meta.model_name
    client = log_in(name)
    pages = f"/admin/{parent._meta.app_label}/{name}/"

    def items():
        return sorted(parent.objects.values_list("items__name", flat=True))

    check(client.get(pages + "add/").status_code, 200, f"{name}: an inline shows")
    status = submit(client, pages + "add/", {"items-0-name": "a", "items-1-name": "b"})
    check((status, items()), (302, ["a", "b"]), "its rows are added with their parent")
    edits = {"items-0-name": "c", "items-1-DELETE": "on", "items-2-name": "d"}
    status = submit(client, f"{pages}{parent.objects.get().pk}/change/", edits)
    check((status, items()), (302, ["c", "d"]), "and are changed, deleted and added")


def check_admin():
    client = log_in("admin")

    def page(path):
        return client.get(ORDERS + path).text

    def listed(query):
        return re.findall(rf"{ORDERS}(\w{{26}})/change/", page(query))

    check(listed("")[:2], fixture.recent[::-1], "the admin lists the newest first")
    found = "Jan. 2, 2025, 12:04 p.m." in page("")
    check(found, True, "list_display shows the local time")

    # The older of the recent ids was made on this day.
    query = ""
    for part, text in [
        ("year", "2025"),
        ("month", "January 2025"),
        ("day", "January 2"),
    ]:
        query = links(page(query), f"created_at__{part}")[text]
    expected = [fixture.recent[0], fixture.before]
    check_by_index(rows_read, "date_hierarchy", lambda: listed(query), expected)

    choices = links(page(""), "created_at__gte")
    expected = ["Today", "Past 7 days", "This month", "This year"]
    check(list(choices), expected, "list_filter offers ranges of dates")
    submit(client, ORDERS + "add/", {})
    newest = listed("")[:1]
    check_by_index(rows_read, "list_filter", lambda: listed(choices["Today"]), newest)

    found = "July 31, 2016, 8:54 a.m." in page(f"{fixture.uuid}/change/")
    check(found, True, "a link with UUID text opens the order")


def check_search(items):
    client = log_in("searcher")
    item = items.objects.create(order_id=fixture.id, name="red pen")
    note = items.objects.create(order_id=fixture.next[0], name=f"see {fixture.uuid}")

    def search(model, term):
        page = client.get(f"/admin/django/{model}/", {"q": term}).text
        return sorted(re.findall(r"/(\w{26})/change/", page))

    for term in [
        fixture.id,
        f" {fixture.id.lower()} ",
        fixture.uuid.upper(),
        fixture.uuid.replace("-", ""),
        f'"{fixture.uuid}"',
        f"{{{fixture.uuid}}}",
        f"urn:uuid:{fixture.uuid}",
    ]:
        check(search("order", term), [fixture.id], f"the search finds {term!r}")
    check(search("order", fixture.absent), [], "and no other id")
    check(search("item", f"pen {fixture.id.lower()}"), [item.id], "also among words")
    check(
        search("item", fixture.uuid), [item.id, note.id], "text still matches as typed"
    )


def check_api():
    client = Client()

    def get(url="/orders/", **query):
        return client.get(url, query).json()

    def ids(page):
        return [order["id"] for order in page["results"]]

    def walk(**query):
        page = get(size=1, **query)
        while page["next"]:
            yield from ids(page)
            page = get(page["next"])
        yield from ids(page)

    newest = fixture.recent[::-1]
    check_by_index(rows_read, "the API's first page", lambda: ids(get(size=2)), newest)
    window = dict(zip(["created_at__gte", "created_at__lt"], fixture.window))
    check_by_index(
        rows_read, "CursorPagination", lambda: list(walk(**window)), IN_WINDOW[::-1]
    )
    expected = {"id": fixture.id, "created_at": "2016-07-31T08:54:10.259000+09:00"}
    check(get(id=fixture.uuid)["results"], [expected], "django-filter finds an id")
    check(client.get("/orders/?id=nope").status_code, 400, "and refuses a bad one")
