"""The example's admin and REST API, through Django's test client.

Call these in a transaction, with the orders seeded.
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


def check_admin():
    client = Client()
    client.force_login(get_user_model().objects.create_superuser("admin"))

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
    client.post(ORDERS + "add/")
    newest = listed("")[:1]
    check_by_index(rows_read, "list_filter", lambda: listed(choices["Today"]), newest)

    found = "July 31, 2016, 8:54 a.m." in page(f"{fixture.uuid}/change/")
    check(found, True, "a link with UUID text opens the order")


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
