"""A created_at column that the database computes from the model's id.

Django silently drops a value that is given for a generated column.  Here that is an
error.  To backdate a new row, give it the id that id_at() makes.
"""

import secrets
from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.core import checks
from django.db import models
from django.db.models.expressions import DatabaseDefault
from django.db.models.query_utils import DeferredAttribute
from django.dispatch import receiver

from .fields import UlidField, UlidTime

CREATE_FOR_UUID = [
    "ALTER TABLE {table} ADD CONSTRAINT {check} CHECK (uuid_is_v7({id}))",
    "CREATE STATISTICS {name} ON (ulid_timestamp({id}::ulid)) FROM {table}",
]
DROP_FOR_UUID = [
    "ALTER TABLE {table} DROP CONSTRAINT IF EXISTS {check}",
    "DROP STATISTICS IF EXISTS {name}",
]


def id_at(time: datetime) -> UUID:
    """A new version 7 id of this millisecond, for a UlidField or a UUIDField."""
    if time.utcoffset() is None:
        raise ValueError(f"{time} has no time zone.")
    unix_ms = (time - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)
    if unix_ms < 0:
        raise ValueError(f"An id cannot hold {time}, which is before 1970.")
    return UUID(int=unix_ms << 80 | 7 << 76 | 2 << 62 | secrets.randbits(62))


def is_given(key: object) -> bool:
    """Whether a row has its id already, and will not get one from the database."""
    return key is not None and not isinstance(key, DatabaseDefault)


def holds(key: object, time: datetime) -> bool:
    """Whether an id has this time, which is in the first ten characters of a ULID."""
    text = UlidField().to_python
    return is_given(key) and str(text(key))[:10] == str(text(id_at(time)))[:10]


class UlidTimeCheck(models.CheckConstraint):
    """Lets PostgreSQL use the primary key's index for queries on a UlidTimeField.

    If the id is a UUIDField, this also creates a CHECK that allows only version 7, and
    the statistics that make each connection load the extension.
    """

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

    def uuid_sql(self, model: Any, editor: Any, *templates: str) -> list[str]:
        key = model._meta.get_field("id")
        if not isinstance(key, models.UUIDField):
            return []
        names = {
            "table": model._meta.db_table,
            "id": key.column,
            "name": self.name,
            "check": f"v7_{self.name}",
        }
        quoted = {role: editor.quote_name(name) for role, name in names.items()}
        return [template.format(**quoted) for template in templates]

    def constraint_sql(self, model: Any, editor: Any) -> Any:
        editor.deferred_sql += self.uuid_sql(model, editor, *CREATE_FOR_UUID)
        return super().constraint_sql(model, editor)

    def create_sql(self, model: Any, editor: Any) -> str:
        check = str(super().create_sql(model, editor))
        return "; ".join([check, *self.uuid_sql(model, editor, *CREATE_FOR_UUID)])

    def remove_sql(self, model: Any, editor: Any) -> str:
        check = str(super().remove_sql(model, editor))
        return "; ".join([check, *self.uuid_sql(model, editor, *DROP_FOR_UUID)])

    def validate(self, *_: Any, **__: Any) -> None:
        """For a new row, full_clean() would make two ids and compare their times."""


class TimeAttribute(DeferredAttribute):
    """Notes which id a row had when it got its time.

    A copy that is made with "pk = None" still has the original's time.  The earlier id
    tells that time apart from one that the caller has given.
    """

    def __set__(self, row: models.Model, time: object) -> None:
        vars(row)[self.field.attname] = time
        row._state.earlier_id = vars(row).get("id")

    def __delete__(self, row: models.Model) -> None:
        del vars(row)[self.field.attname]


class UlidTimeField(models.GeneratedField, models.DateTimeField):
    """The time of the model's id, which is a UlidField or a version 7 UUIDField.

    The admin picks a filter by the field's class.  For a plain GeneratedField it
    would offer a link for every different time in the table.
    """

    descriptor_class = TimeAttribute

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

    def refuse_given_time(self, row: models.Model) -> None:
        if self.attname not in vars(row):
            return
        time = vars(row)[self.attname]
        if time is None:
            if row._state.adding or not is_given(row.id):
                return
        elif not hasattr(time, "resolve_expression"):
            time = self.output_field.get_prep_value(time).astimezone(UTC)
            earlier_id = getattr(row._state, "earlier_id", None)
            if holds(earlier_id, time) or holds(row.id, time):
                return
        raise self.refusal()

    def refusal(self) -> ValueError:
        return ValueError(
            f"{self} is the time of the id, and cannot be set."
            " To backdate a new row, pass id=id_at(time)."
        )


def time_fields(model: type[models.Model]) -> list[UlidTimeField]:
    return [field for field in model._meta.fields if isinstance(field, UlidTimeField)]


@receiver(models.signals.pre_save)
def check_times(instance: models.Model, **_: Any) -> None:
    for field in time_fields(type(instance)):
        field.refuse_given_time(instance)


class UlidTimeQuerySet(models.QuerySet):
    """Covers the writes that send no signal.  bulk_update() calls update()."""

    def bulk_create(
        self,
        objs: Iterable[Any],
        batch_size: int | None = None,
        ignore_conflicts: bool = False,
        update_conflicts: bool = False,
        update_fields: Collection[str] | None = None,
        unique_fields: Collection[str] | None = None,
    ) -> Any:
        rows = list(objs)
        matches_on_id = not {"id", "pk"}.isdisjoint(unique_fields or [])
        for row in rows:
            check_times(row)

            # Django reads an id back only if the row has its default's placeholder.
            if row.id is None:
                row.id = row._meta.get_field("id").get_default()
            if update_conflicts and not matches_on_id and is_given(row.id):
                raise ValueError(
                    "A row of this upsert has an id, which Django would keep even if"
                    " the stored row has another. Leave the id out, or use"
                    " update_or_create()."
                )
        return super().bulk_create(
            rows,
            batch_size,
            ignore_conflicts,
            update_conflicts,
            update_fields,
            unique_fields,
        )

    def update(self, **values: Any) -> Any:
        for field in time_fields(self.model):
            if field.name in values:
                raise field.refusal()
        return super().update(**values)


class UlidTimeManager(models.Manager):
    use_in_migrations = True

    def get_queryset(self) -> UlidTimeQuerySet:
        return UlidTimeQuerySet(self.model, using=self._db, hints=self._hints)
