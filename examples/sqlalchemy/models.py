from datetime import datetime

from sqlalchemy import ARRAY, ForeignKey, Select, func, select
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from sqlalchemy.orm import relationship, validates

from .ulid_type import Ulid


class Base(DeclarativeBase):
    id: Mapped[str] = mapped_column(
        Ulid, primary_key=True, server_default=func.gen_ulid_v7()
    )

    @validates("id", "order_id")
    def upper_case(self, key: str, value: str | None) -> str | None:
        return value and value.upper()


class Order(Base):
    __tablename__ = "orders"
    replaces: Mapped[list[str] | None] = mapped_column(ARRAY(Ulid))
    items: Mapped[list["Item"]] = relationship()


class Item(Base):
    __tablename__ = "items"
    order_id: Mapped[str] = mapped_column(ForeignKey("orders.id"))


def orders_since(time: datetime) -> Select[Order]:
    return select(Order).where(Order.id >= time)
