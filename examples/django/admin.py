from typing import Any

from django.contrib import admin
from django.db.models.expressions import DatabaseDefault
from django.forms import BaseInlineFormSet

from .models import Item, Order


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
class OrderAdmin(admin.ModelAdmin):
    date_hierarchy = "created_at"
    inlines = [ItemInline]
    list_display = ["id", "created_at"]
    list_filter = ["created_at"]
    ordering = ["-created_at"]
    readonly_fields = ["created_at"]

    # The full count reads the whole table, whatever its indexes.
    show_full_result_count = False
