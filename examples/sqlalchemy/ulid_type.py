from datetime import datetime
from typing import Any

from sqlalchemy.dialects.postgresql.base import PGDialect
from sqlalchemy.types import DateTime, TypeEngine, UserDefinedType


class Ulid(UserDefinedType[str]):
    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return "ulid"

    def coerce_compared_value(self, op: Any, value: Any) -> TypeEngine[Any]:
        return DateTime(timezone=True) if isinstance(value, datetime) else self


PGDialect.ischema_names["ulid"] = Ulid
