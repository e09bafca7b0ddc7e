import re
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import connections, models
from django.db.backends.signals import connection_created
from django.db.models.query_utils import DeferredAttribute
from django.dispatch import receiver
from psycopg.types import TypeInfo

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class UlidAttribute(DeferredAttribute):
    """Keeps an id in one spelling, since a generic relation may copy it as text."""

    def __set__(self, row: models.Model, value: object) -> None:
        # An expression stays as it is.  So does a bad id, which fails when it is used.
        with suppress(ValidationError):
            value = self.field.to_python(value)
        vars(row)[self.field.attname] = value

    def __delete__(self, row: models.Model) -> None:
        del vars(row)[self.field.attname]


class UlidField(models.Field):
    """Holds a ULID as a string in upper case.  It also accepts what UUIDField does."""

    descriptor_class = UlidAttribute
    empty_strings_allowed = False

    def db_type(self, connection: Any) -> str:
        return "ulid"

    def to_python(self, value: object) -> str | None:
        if value is None:
            return None
        text = str(value).strip()
        if re.fullmatch(f"[0-7][{DIGITS}]{{25}}", text.upper()):
            return text.upper()
        try:
            bits = UUID(text).int
        except ValueError:
            message = f"{value!r} is neither a ULID nor a UUID."
            raise ValidationError(message, code="invalid") from None
        return "".join(DIGITS[bits >> shift & 31] for shift in range(125, -1, -5))

    def get_prep_value(self, value: object) -> str | None:
        return self.to_python(value)

    def formfield(self, **options: Any) -> Any:
        return super().formfield(empty_value=None, **options)


@UlidField.register_lookup
class UlidTime(models.Transform):
    """Makes id__time the id's time in a query, with no column for it."""

    lookup_name = "time"
    template = "ulid_timestamp((%(expressions)s)::ulid)"  # The cast is for a uuid.
    output_field = models.DateTimeField()


@receiver([connection_created, models.signals.post_migrate])
def read_ulid_arrays(connection: Any = None, using: str = "", **_: Any) -> None:
    """Makes ArrayField and ArrayAgg give lists, for one query on each connection."""
    connection = connection or connections[using]
    if connection.vendor != "postgresql":
        return
    if info := TypeInfo.fetch(connection.connection, "ulid"):
        info.register(connection.connection)
