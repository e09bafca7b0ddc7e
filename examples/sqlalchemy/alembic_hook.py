from typing import Literal

from alembic.autogenerate.api import AutogenContext

from .ulid_type import Ulid


def render_item(kind: str, item: object, context: AutogenContext) -> Literal[False]:
    """Makes a generated revision import the type, and leaves the rest to Alembic."""
    if isinstance(item, Ulid):
        context.imports.add(f"import {Ulid.__module__}")
    return False
