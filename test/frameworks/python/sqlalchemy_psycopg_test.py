"""SQLAlchemy on psycopg."""

import os

from checks import done
from sqlalchemy.exc import DataError
from sqlalchemy_checks import check_sqlalchemy

from examples.sqlalchemy.psycopg_engine import make_engine

url = f"postgresql+psycopg:///{os.environ['PGDATABASE']}"
check_sqlalchemy(make_engine(url), make_engine(f"{url}_copy"), DataError)
done()
