from django.contrib import admin

from examples.django.admin import DatabaseKeyFormSet

from .models import Photo, Visit


class PhotoInline(admin.TabularInline):
    model = Photo
    formset = DatabaseKeyFormSet


admin.site.register(Visit, inlines=[PhotoInline])
