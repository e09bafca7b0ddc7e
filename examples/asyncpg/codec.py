from asyncpg import Connection
from ulid import ULID


async def register_ulid(connection: Connection) -> None:
    await connection.set_type_codec(
        "ulid",
        encoder=lambda text: ULID.from_str(text.upper()).bytes,
        decoder=lambda data: str(ULID.from_bytes(data)),
        format="binary",
    )
