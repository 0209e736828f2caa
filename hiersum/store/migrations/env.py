"""Alembic runs this file, inside the caller's transaction."""

from alembic import context

from hiersum.store.database import FORMAT_TABLE

context.configure(context.config.attributes["connection"], version_table=FORMAT_TABLE)
context.run_migrations()
