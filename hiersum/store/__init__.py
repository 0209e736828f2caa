"""The schema, its migrations and every query.

Others use these modules, which are not imported here because they load SQLAlchemy:

- `database`: the `Store` that queries go through, and `postgres` for a shared one's URL;
- `runs` and `pruning`: the history of runs, and forgetting old ones;
- `frontier` and `known`: a crawl's writing of pages, and its look-ups in the last crawl;
- `content`, `aliases` and `audit`: reading what a crawl stored;
- `texts`: what reading made of the bodies;
- `topics`, `catalog`, `changes`, `search` and `report`: what a build leaves.
"""

__all__ = [
    "aliases",
    "audit",
    "catalog",
    "changes",
    "content",
    "database",
    "frontier",
    "known",
    "postgres",
    "pruning",
    "report",
    "runs",
    "search",
    "texts",
    "topics",
]
