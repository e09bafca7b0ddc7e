"""A GenericForeignKey gives the right row or an error, whatever its column's type."""

from uuid import UUID

from checks import check, fixture, raised
from django.core.exceptions import ValidationError
from django.db import transaction
from django_project import models_of

IntegerLink, UuidLink, TextLink, UlidLink, Page, Photo = models_of(
    "IntegerLink", "UuidLink", "TextLink", "UlidLink", "Page", "Photo"
)


def check_link(model, relation, given_id):
    page = Page.objects.create(id=given_id)
    Page.objects.create(id=fixture.absent)
    link = model.objects.create(target=page)
    pages = Page.objects.order_by("-id")
    name = f"{model.__name__} to {given_id!r}"

    check(model.objects.get().target, page, f"{name} finds its page")
    check(
        model.objects.prefetch_related("target")[0].target, page, "also if prefetched"
    )
    for rows in pages, pages.prefetch_related(relation):
        found = [list(getattr(row, relation).all()) for row in rows]
        check(found, [[link], []], "only that page has the link")
    check(list(pages.filter(**{f"{relation}__pk": link.pk})), [page], "a join finds it")
    getattr(pages.first(), relation).clear()
    check(model.objects.count(), 0, "and the page can remove it")


def check_links():
    for model, relation in (TextLink, "text_links"), (UlidLink, "ulid_links"):
        for given_id in fixture.id, fixture.id.lower(), UUID(fixture.uuid):
            with transaction.atomic():
                check_link(model, relation, given_id)
                transaction.set_rollback(True)

    page = Page(id=fixture.id)
    for link, error in [
        (IntegerLink(target=page), ValueError),
        (UuidLink(target=page), ValidationError),
        (UlidLink(target=Photo(id=1)), ValidationError),
    ]:
        check(
            raised(link.save),
            error,
            f"{type(link).__name__} refuses another kind of id",
        )
    check(raised(lambda: page.integer_links.count()), ValueError, "so does a query")
