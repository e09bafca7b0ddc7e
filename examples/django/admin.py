import re
from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models.expressions import DatabaseDefault
from django.forms import BaseInlineFormSet

from .fields import UlidField
from .models import Item, Order


def as_ulid(word: str) -> str:
    try:
        return str(UlidField().to_python(word.strip("'\"")))
    except ValidationError:
        return word


class UlidAdmin(admin.ModelAdmin):
    """Its search finds an id that is pasted in lower case, or as a UUID."""

    def get_search_results(
        self, request: Any, rows: Any, term: str
    ) -> tuple[Any, bool]:
        found, may_repeat = super().get_search_results(request, rows, term)
        with_ulids = re.sub(r"\S+", lambda word: as_ulid(word[0]), term)
        if with_ulids != term:
            found |= super().get_search_results(request, rows, with_ulids)[0]
        return found, may_repeat


class DatabaseKeyFormSet(BaseInlineFormSet):
    """For inlines whose parent has a key with a db_default, of any type.

    A new parent holds a placeholder for that key, which Django's own formset takes
    for an id.  With None in its place, the database still makes the key.
    """

    def __init__(self, *args: Any, instance: Any = None, **options: Any) -> None:
        parent = instance or self.fk.related_model()
        if isinstance(parent.pk, DatabaseDefault):
            parent.pk = None
        super().__init__(*args, instance=parent, **options)


class ItemInline(admin.TabularInline):
    model = Item
    formset = DatabaseKeyFormSet


@admin.register(Order)
class OrderAdmin(UlidAdmin):
    date_hierarchy = "created_at"
    inlines = [ItemInline]
    list_display = ["id", "created_at"]
    list_filter = ["created_at"]
    ordering = ["-created_at"]
    readonly_fields = ["created_at"]
    search_fields = ["id"]

    # The full count reads the whole table, whatever its indexes.
    show_full_result_count = False
