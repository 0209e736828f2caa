"""Keeping one row for a page that stays the same from crawl to crawl."""

from sqlalchemy import exists

from hiersum.model.frontier import Resource
from hiersum.store.database import Store
from hiersum.store.schema import pages


def fold_crawl(store: Store, crawl: int, previous: int) -> None:
    """Let the rows of a whole crawl stand for the equal ones of the last whole crawl."""
    other = pages.alias()
    same = [
        pages.c[name].is_not_distinct_from(other.c[name]) for name in Resource.__struct_fields__
    ]
    extend = pages.update().where(pages.c.run == crawl, other.c.run == previous)
    extend = extend.where(other.c.key == pages.c.key, *same).values(first_run=other.c.first_run)
    heir = other.c.run == crawl, other.c.key == pages.c.key, other.c.first_run < crawl
    with store.transaction() as connection:
        # A failed crawl's pages only served to show why it failed.
        connection.execute(pages.delete().where(pages.c.run > previous, pages.c.run < crawl))
        connection.execute(extend)
        connection.execute(pages.delete().where(pages.c.run == previous, exists().where(*heir)))
