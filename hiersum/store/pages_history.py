"""Keeping one row for a page that stays the same from crawl to crawl."""

from sqlalchemy import ColumnElement, FromClause, and_, exists, or_

from hiersum.model.reasons import Reason
from hiersum.store.database import Store
from hiersum.store.schema import pages


def fold_crawl(store: Store, crawl: int, previous: int) -> None:
    """Let the rows of a whole crawl stand for those of the last one that say the same.

    Validators, depths and the like may differ, since only the next crawl reads them.
    """
    other = pages.alias()

    def agree(*names: str) -> ColumnElement[bool]:
        return and_(*(pages.c[name].is_not_distinct_from(other.c[name]) for name in names))

    same_fault = agree("state", "reason", "detail", "status", "referrer")
    same = agree("version", "target") & ((_is_sound(pages) & _is_sound(other)) | same_fault)
    pair = pages.c.run == crawl, other.c.run == previous, other.c.key == pages.c.key
    heir = other.c.run == crawl, other.c.key == pages.c.key, other.c.first_run < crawl
    with store.transaction() as connection:
        # A failed crawl's pages only served to show why it failed.
        connection.execute(pages.delete().where(pages.c.run > previous, pages.c.run < crawl))
        connection.execute(pages.update().where(*pair, same).values(first_run=other.c.first_run))
        connection.execute(pages.delete().where(pages.c.run == previous, exists().where(*heir)))


def _is_sound(rows: FromClause) -> ColumnElement[bool]:
    not_asked = and_(rows.c.state == "kept", rows.c.reason == Reason.NOT_ASKED)
    return or_(rows.c.state.in_(("fetched", "unchanged")), not_asked)
