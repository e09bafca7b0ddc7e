"""What the test adds to the example's models."""

from django.contrib.contenttypes.fields import GenericForeignKey, GenericRelation
from django.contrib.contenttypes.models import ContentType
from django.db import models

from examples.django.created_at import UlidTimeCheck, UlidTimeField, UlidTimeManager
from examples.django.fields import UlidField
from examples.django.models import NEW_ID, Order, Visit


class Tag(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID)
    parent = UlidField(null=True, blank=True)
    orders = models.ManyToManyField(Order, related_name="tags")


class Twin(models.Model):
    id = models.UUIDField(primary_key=True, db_default=NEW_ID)

    class Meta:
        db_table = "twins"


class Photo(models.Model):
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="items")
    name = models.TextField()


class Coupon(models.Model):
    id = UlidField(primary_key=True, db_default=NEW_ID)
    code = models.TextField(unique=True)
    title = models.TextField()
    created_at = UlidTimeField()

    objects = UlidTimeManager()

    class Meta:
        constraints = [UlidTimeCheck(name="coupon_created_at_check")]


class Link(models.Model):
    content_type = models.ForeignKey(ContentType, models.CASCADE)
    target = GenericForeignKey()

    class Meta:
        abstract = True


class IntegerLink(Link):
    object_id = models.PositiveBigIntegerField()


class UuidLink(Link):
    object_id = models.UUIDField()


class TextLink(Link):
    object_id = models.CharField(max_length=255)


class UlidLink(Link):
    object_id = UlidField()


class Page(models.Model):
    """Its ids come from the client, so Django does not read them back."""

    id = UlidField(primary_key=True)
    integer_links = GenericRelation(IntegerLink)
    uuid_links = GenericRelation(UuidLink)
    text_links = GenericRelation(TextLink)
    ulid_links = GenericRelation(UlidLink)
