from django.contrib import admin

from examples.django.admin import DatabaseKeyFormSet, UlidAdmin
from examples.django.models import Item, Visit

from .models import Photo


class PhotoInline(admin.TabularInline):
    model = Photo
    formset = DatabaseKeyFormSet


admin.site.register(Visit, inlines=[PhotoInline])
admin.site.register(Item, UlidAdmin, search_fields=["order__id__exact", "name"])
