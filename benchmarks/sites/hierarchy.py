"""Two ways to read the hierarchy that a manual's authors gave it."""

from collections.abc import Callable
from pathlib import PurePosixPath

from sites.pages import Pages, target, title


def by_up_link(xpath: str) -> Callable[[Pages], dict[str, list[str]]]:
    """Topics are the chain of "up" links; a page that others point up to joins its own topic."""

    def topics(pages: Pages) -> dict[str, list[str]]:
        up = {
            name: target(name, hrefs[0])
            for name, root in pages.items()
            if (hrefs := root.xpath(xpath))
        }
        parents = set(up.values())
        chains = {}
        for name in pages:
            chain: list[str] = []
            step = name if name in parents else up.get(name)
            while step and step in pages and step != "index.html" and step not in chain:
                chain.append(step)
                step = up.get(step)
            chains[name] = [title(pages[step]) for step in reversed(chain)]
        return chains

    return topics


def by_folder(pages: Pages) -> dict[str, list[str]]:
    """Topics are the folders that a page lies in, each named with its index page's title."""

    def topic(folder: PurePosixPath) -> str:
        index = pages.get(f"{folder}/index.html")
        return folder.name if index is None else f"{title(index)} ({folder.name})"

    return {name: [topic(f) for f in PurePosixPath(name).parents[-2::-1]] for name in pages}
