import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connections, models
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from psycopg.types import TypeInfo


class UlidField(models.Field):
    empty_strings_allowed = False

    def db_type(self, connection: Any) -> str:
        return "ulid"

    def to_python(self, value: object) -> str | None:
        if value is None:
            return None
        text = str(value).upper()
        if not re.fullmatch("[0-7][0-9A-HJKMNP-TV-Z]{25}", text):
            raise ValidationError(f"{value!r} is not a valid ULID.", code="invalid")
        return text

    def get_prep_value(self, value: object) -> str | None:
        return self.to_python(value)

    def formfield(self, **options: Any) -> Any:
        return super().formfield(empty_value=None, **options)


@UlidField.register_lookup
class UlidTime(models.Transform):
    lookup_name = "time"
    function = "ulid_timestamp"
    output_field = models.DateTimeField()


@receiver([connection_created, models.signals.post_migrate])
def read_ulid_arrays(connection: Any = None, using: str = "", **_: Any) -> None:
    raw = (connection or connections[using]).connection
    if info := TypeInfo.fetch(raw, "ulid"):
        info.register(raw)
