"""Pages that are made as if they had been read, and their groups. Far cheaper than markup."""

import random

from sites import SITE, vocabulary

from hiersum.model.content import Content, Crumb, Metadata, Sketch
from hiersum.model.work import SERIAL
from hiersum.options import Settings
from hiersum.topics.arrange import Past, arrange
from hiersum.topics.graph import LinkGraph


def post(path, theme, categories=(), tags=(), date=None, **fields):
    words = random.Random(path).choices(vocabulary(theme, 24), k=30)
    labels = [Crumb(f"{SITE}category/{name.lower()}/", name) for name in categories]
    labels += [Crumb(f"{SITE}tag/{name.lower()}/", name) for name in tags]
    return Content(
        **{"url": SITE + path, "title": path, "language": "en"} | fields,
        encoded_terms=" ".join([*words, "\n"]).encode(),
        sketch=Sketch(top_terms=" ".join(words[:8])),
        metadata=Metadata(published=date, categories=tuple(labels), tags=len(tags)),
    )


def posts(sizes, path="{theme}-{number}", **fields):
    return [
        post(path.format(theme=theme, number=number), theme, **fields)
        for theme, size in sizes.items()
        for number in range(size)
    ]


def listing(path, title, members, kind="listing", **fields):
    urls = tuple(page.url for page in members)
    return Content(SITE + path, title, "en", links=urls, listed=urls, kind=kind, **fields)


def arranged(pages, past=None, executor=SERIAL, **settings):
    pages = sorted(pages, key=lambda page: page.url)
    return arrange(pages, LinkGraph(pages), Settings(**settings), past or Past(), executor)


def headed(group):
    """The paths in each child that bears its authors' name."""
    return {child.heading: set(own(child.urls)) for child in group.children if child.heading}


def own(pages):
    return [getattr(page, "url", page).removeprefix(SITE) for page in pages]


def check_limits(root, pages):
    assert sorted(root.urls) == sorted(page.url for page in pages)
    level = [root]
    for _ in range(7):
        assert all(len(group.children) <= 12 and len(group.own) <= 30 for group in level)
        level = [child for group in level for child in group.children]
        assert all(group.size > 1 for group in level)
    assert not level
    assert len(list(root.walk())) <= max(12, root.size // 4)
