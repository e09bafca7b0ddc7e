"""A created_at column that the database computes from the model's id.

Django silently drops a value that is given for a generated column.  Here it goes
into the id of a new row that has none yet, and is otherwise refused.
"""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.core import checks
from django.db import models
from django.db.models.expressions import DatabaseDefault
from django.dispatch import receiver

from .fields import UlidField, UlidTime


def unix_ms(time: datetime) -> int:
    epoch = datetime.fromtimestamp(0, UTC)
    return (time.astimezone(UTC) - epoch) // timedelta(milliseconds=1)


def id_at(time: datetime) -> UUID:
    """A new version 7 id of this millisecond."""
    if unix_ms(time) < 0:
        raise ValueError(f"An id cannot hold {time}, which is before 1970.")
    return UUID(int=unix_ms(time) << 80 | 7 << 76 | 2 << 62 | secrets.randbits(62))


class UlidTimeCheck(models.CheckConstraint):
    """Ties a UlidTimeField to the id, so that the primary key serves queries on it."""

    def __init__(self, *, field: str = "created_at", **options: Any) -> None:
        self.field = field
        condition = models.Func(
            field,
            UlidTime("id"),
            template="(%(expressions)s)",
            arg_joiner=" IS NOT DISTINCT FROM ",
            output_field=models.BooleanField(),
        )
        super().__init__(condition=condition, **options)

    def deconstruct(self) -> tuple[str, Any, dict[str, Any]]:
        path, args, options = super().deconstruct()
        del options["condition"]
        return path, args, {**options, "field": self.field}

    def validate(self, *_: Any, **__: Any) -> None:
        """For a new row, full_clean() would make two ids and compare their times."""


class UlidTimeField(models.GeneratedField, models.DateTimeField):
    """The time of the model's id, which is a UlidField or a version 7 UUIDField.

    The admin picks a filter by the field's class.  For a plain GeneratedField it
    would offer a link for every different time in the table.
    """

    def __init__(self, **options: Any) -> None:
        options.setdefault("expression", UlidTime("id"))
        options.setdefault("output_field", models.DateTimeField())
        options.setdefault("db_persist", True)
        super().__init__(**options)

    def check(self, **options: Any) -> list[checks.CheckMessage]:
        message = f"It would drop a given {self.name}. Base it on UlidTimeManager."
        errors = [
            checks.Error(message, obj=manager, id="ulid.E001")
            for manager in self.model._meta.managers
            if not isinstance(manager.get_queryset(), UlidTimeQuerySet)
        ]
        if not any(
            isinstance(constraint, UlidTimeCheck) and constraint.field == self.name
            for constraint in self.model._meta.constraints
        ):
            message = "Queries on it would scan. Put UlidTimeCheck in Meta.constraints."
            errors.append(checks.Error(message, obj=self, id="ulid.E002"))
        return [*super().check(**options), *errors]

    def honour_or_refuse(self, row: models.Model) -> None:
        given = vars(row).get(self.attname)
        if given is None and (row._state.adding or self.attname not in vars(row)):
            return
        if given is None or hasattr(given, "resolve_expression"):
            raise self.refusal()

        [key] = self.referenced_fields
        current = getattr(row, key.attname)
        wanted = id_at(self.output_field.get_prep_value(given))
        if current is None or isinstance(current, DatabaseDefault):
            setattr(row, key.attname, key.to_python(wanted))
            return

        # The first ten characters of a ULID are its time.
        text = UlidField().to_python
        if str(text(current))[:10] != str(text(wanted))[:10]:
            raise self.refusal()

    def refusal(self) -> ValueError:
        return ValueError(
            f"{self} is the time of the id. Only a new row without an id can be"
            " given another, and it must be a datetime."
        )


def time_fields(model: type[models.Model]) -> list[UlidTimeField]:
    return [field for field in model._meta.fields if isinstance(field, UlidTimeField)]


@receiver(models.signals.pre_save)
def check_times(instance: models.Model, **_: Any) -> None:
    for field in time_fields(type(instance)):
        field.honour_or_refuse(instance)


class UlidTimeQuerySet(models.QuerySet):
    """Covers the writes that send no signal.  bulk_update() calls update()."""

    def bulk_create(self, objs: Iterable[Any], *args: Any, **options: Any) -> Any:
        rows = list(objs)
        for row in rows:
            check_times(row)
        return super().bulk_create(rows, *args, **options)

    def update(self, **values: Any) -> Any:
        for field in time_fields(self.model):
            if field.name in values:
                raise field.refusal()
        return super().update(**values)


class UlidTimeManager(models.Manager):
    use_in_migrations = True

    def get_queryset(self) -> UlidTimeQuerySet:
        return UlidTimeQuerySet(self.model, using=self._db, hints=self._hints)
