"""preview.html: a partial tree, as an outline that folds without a script."""

from hiersum.model.tree import Topic
from hiersum.model.wording import counted
from hiersum.plain import plain

FILE = "preview.html"


def render(root: Topic, waiting: int) -> str:
    from hiersum.templates import fill

    return fill(
        "report/assets/preview.html",
        title=plain(root.name),
        pages=counted(root.size, "page"),
        waiting=counted(waiting, "URL"),
        outline=root._repr_html_(),
    )
