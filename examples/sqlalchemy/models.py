from datetime import datetime

from sqlalchemy import ARRAY, CheckConstraint, Computed, DateTime, ForeignKey, Select
from sqlalchemy import func, select, tuple_
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from sqlalchemy.orm import relationship, validates

from .ulid_type import Ulid


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(
        Ulid, primary_key=True, server_default=func.gen_ulid_v7()
    )

    # A session tells its objects apart by their keys as strings.
    @validates("id", "order_id")
    def upper_case(self, key: str, value: object) -> object:
        return value.upper() if isinstance(value, str) else value


class Order(Base):
    __tablename__ = "orders"
    __table_args__ = (
        CheckConstraint(
            "created_at IS NOT DISTINCT FROM ulid_timestamp(id)",
            name="created_at_from_id",
        ),
    )
    created_at: Mapped[datetime] = mapped_column(
        DateTime(timezone=True), Computed("ulid_timestamp(id)", persisted=True)
    )
    replaces: Mapped[list[str] | None] = mapped_column(ARRAY(Ulid))
    items: Mapped[list["Item"]] = relationship()


class Item(Base):
    __tablename__ = "items"
    order_id: Mapped[str] = mapped_column(ForeignKey("orders.id"))


def orders_since(time: datetime) -> Select[Order]:
    """The orders made from this time on.  An id's time has whole milliseconds."""
    start = time.replace(microsecond=time.microsecond // 1000 * 1000)
    return select(Order).where(Order.created_at >= start)


def newest_orders(after: Order | None = None) -> Select[Order]:
    """Newest first.  For the next page, pass the last order of this one."""
    orders = select(Order).order_by(Order.created_at.desc(), Order.id.desc())
    if after is None:
        return orders
    key = tuple_(Order.created_at, Order.id)
    return orders.where(key < (after.created_at, after.id))
