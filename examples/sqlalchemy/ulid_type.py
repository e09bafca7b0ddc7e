from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, DateTime, func
from sqlalchemy.dialects.postgresql.base import PGDialect
from sqlalchemy.types import UserDefinedType


class Ulid(UserDefinedType[str]):
    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return "ulid"

    class Comparator(UserDefinedType.Comparator[str]):
        # A datetime is compared with the id's time.  Were it compared with the id,
        # delete() and update() would try that in Python too, and raise TypeError.
        def operate(self, op: Any, *others: Any, **options: Any) -> ColumnElement[Any]:
            if any(isinstance(other, datetime) for other in others):
                time = func.ulid_timestamp(self.expr, type_=DateTime(timezone=True))
                return time.operate(op, *others, **options)
            return super().operate(op, *others, **options)

    comparator_factory = Comparator


# Reflection, and so Alembic, finds a column's type by its name here.
PGDialect.ischema_names["ulid"] = Ulid
