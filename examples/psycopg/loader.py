from typing import Any

from psycopg import Connection, pq
from psycopg.adapt import Loader
from psycopg.types import TypeInfo

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class BinaryUlidLoader(Loader):
    format = pq.Format.BINARY

    def load(self, data: bytes | bytearray | memoryview) -> str:
        bits = int.from_bytes(data, "big")
        return "".join(DIGITS[bits >> shift & 31] for shift in range(125, -1, -5))


def register_ulid(connection: Connection[Any]) -> None:
    """Makes a ulid[] come back as a list, and a ulid as a string in binary mode too."""
    info = TypeInfo.fetch(connection, "ulid")
    if info is None:
        raise LookupError("There is no type ulid. Run CREATE EXTENSION ulid first.")
    info.register(connection)
    connection.adapters.register_loader("ulid", BinaryUlidLoader)
