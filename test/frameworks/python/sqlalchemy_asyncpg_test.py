"""SQLAlchemy on asyncpg."""

import asyncio
import os

from checks import check, done, fixture
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.util import greenlet_spawn
from sqlalchemy_checks import check_sqlalchemy

from examples.asyncpg.codec import register_ulid
from examples.sqlalchemy.models import Order


async def bulk_load(session):
    connection = await session.connection()
    raw = (await connection.get_raw_connection()).driver_connection
    await register_ulid(raw)
    await raw.copy_records_to_table(
        "orders", columns=["id", "replaces"], records=[(fixture.id, fixture.next)]
    )
    order = await session.get(Order, fixture.id)
    found = order.id, order.replaces
    check(found, (fixture.id, fixture.next), "copy_records_to_table loads in a session")


async def main():
    url = f"postgresql+asyncpg:///{os.environ['PGDATABASE']}"
    engine, copy = create_async_engine(url), create_async_engine(f"{url}_copy")

    # This is how AsyncSession runs a Session.
    await greenlet_spawn(
        check_sqlalchemy, engine.sync_engine, copy.sync_engine, DBAPIError
    )
    async with AsyncSession(engine) as session:
        await bulk_load(session)


asyncio.run(main())
done()
