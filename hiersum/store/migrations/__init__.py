"""Alembic's migrations: one for each format of the store."""
