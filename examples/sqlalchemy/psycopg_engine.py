from psycopg import Connection
from psycopg.types import TypeInfo
from sqlalchemy import Engine, create_engine, event


def read_ulid_arrays(connection: Connection, _: object) -> None:
    """Without this, a ulid[] comes back as a list of characters."""
    if info := TypeInfo.fetch(connection, "ulid"):
        info.register(connection)


def make_engine(url: str) -> Engine:
    engine = create_engine(url)
    event.listen(engine, "connect", read_ulid_arrays)
    return engine
