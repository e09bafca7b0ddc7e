from datetime import datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models

from .created_at import UlidTimeCheck, UlidTimeField, UlidTimeManager
from .fields import UlidField

NEW_ID = models.Func(function="gen_ulid_v7")
NEW_UUID = models.Func(template="gen_ulid_v7()::uuid")


class Order(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID, editable=False)
    created_at = UlidTimeField()
    replaces = ArrayField(UlidField(), null=True, blank=True)

    objects = UlidTimeManager()

    class Meta:
        constraints = [UlidTimeCheck(name="order_created_at_check")]

    @classmethod
    def since(cls, time: datetime) -> models.QuerySet:
        """The orders made from this time on.  An id's time has whole milliseconds."""
        start = time.replace(microsecond=time.microsecond // 1000 * 1000)
        return cls.objects.filter(created_at__gte=start)

    @classmethod
    def newest(cls, after: "Order | None" = None) -> models.QuerySet:
        """Newest first.  For the next page, pass the last order of this one."""
        orders = cls.objects.order_by("-created_at", "-id")
        return orders.filter(id__lt=after.id) if after else orders


class Item(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID, editable=False)
    order = models.ForeignKey(Order, models.CASCADE, related_name="items")
    name = models.TextField()


class Visit(models.Model):
    """The same created_at, on a model that keeps its UUIDField."""

    id = models.UUIDField(primary_key=True, db_default=NEW_UUID, editable=False)
    created_at = UlidTimeField()

    objects = UlidTimeManager()

    class Meta:
        constraints = [UlidTimeCheck(name="visit_created_at_check")]
