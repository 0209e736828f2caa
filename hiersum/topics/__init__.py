"""From pages to a tree of groups. No I/O.

Others use these modules, which are not imported here because most of them load NumPy:

- `arrange`: the tree of a site's pages, fresh or carried on from its `past`;
- `corrections`: the user's changes to that tree;
- `graph`: the links between pages;
- `categories` and `headings`: the subjects that the authors file pages under, and their words.
"""

__all__ = ["arrange", "categories", "corrections", "graph", "headings", "past"]
