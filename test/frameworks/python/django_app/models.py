"""What the test adds to the example's models."""

from django.db import models

from examples.django.created_at import UlidTimeCheck, UlidTimeField, UlidTimeManager
from examples.django.fields import UlidField
from examples.django.models import NEW_ID, Order


class Tag(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID)
    parent = UlidField(null=True, blank=True)
    orders = models.ManyToManyField(Order, related_name="tags")


class Twin(models.Model):
    id = models.UUIDField(primary_key=True, db_default=NEW_ID)

    class Meta:
        db_table = "twins"


class Visit(models.Model):
    id = models.UUIDField(primary_key=True, db_default=NEW_ID, editable=False)
    created_at = UlidTimeField()

    objects = UlidTimeManager()

    class Meta:
        constraints = [UlidTimeCheck(name="visit_created_at_check")]


class Photo(models.Model):
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="items")
    name = models.TextField()
