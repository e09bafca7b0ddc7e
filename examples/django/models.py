from datetime import datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models

from .fields import UlidField

NEW_ID = models.Func(function="gen_ulid_v7")


class Order(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID, editable=False)
    replaces = ArrayField(UlidField(), null=True, blank=True)

    @classmethod
    def since(cls, time: datetime) -> models.QuerySet:
        return cls.objects.filter(id__time__gte=time)


class Item(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID, editable=False)
    order = models.ForeignKey(Order, models.CASCADE, related_name="items")
