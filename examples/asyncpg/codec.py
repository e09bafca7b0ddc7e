from asyncpg import Connection
from ulid import ULID


async def register_ulid(connection: Connection) -> None:
    """copy_records_to_table needs this, because it sends every value in binary."""
    await connection.set_type_codec(
        "ulid",
        encoder=lambda value: ULID.parse(str(value).strip().upper()).bytes,
        decoder=lambda data: str(ULID.from_bytes(data)),
        format="binary",
    )
