"""src/portable.sql through SQLAlchemy.  Alembic wraps a string in text()."""

import os

from checks import check, done, read
from sqlalchemy import create_engine, text

engine = create_engine(f"postgresql+psycopg:///{os.environ['PGDATABASE']}")
migration = read("portable_migration.sql")
BODIES = """SELECT prosrc FROM pg_proc
    WHERE pronamespace = 'portable'::regnamespace AND length(prosrc) > 0"""

for name, load in {
    "exec_driver_sql()": lambda connection: connection.exec_driver_sql(migration),
    "text()": lambda connection: connection.execute(text(migration)),
}.items():
    with engine.connect() as connection:
        load(connection)
        works = connection.scalar(text(read("test/frameworks/portable_check.sql")))
        check(works, True, f"{name} loads the functions")

        # psycopg would silently turn a "%s" into "$1".
        bodies = connection.scalars(text(BODIES)).all()
        changed = [body for body in bodies if body not in migration]
        check((len(bodies), changed), (6, []), "each PL/pgSQL body arrives unchanged")
        connection.rollback()
done()
