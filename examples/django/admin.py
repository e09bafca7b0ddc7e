from django.contrib import admin

from .models import Order


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    date_hierarchy = "created_at"
    list_display = ["id", "created_at"]
    list_filter = ["created_at"]
    ordering = ["-created_at"]
    readonly_fields = ["created_at"]

    # The full count reads the whole table, whatever its indexes.
    show_full_result_count = False
