"""One spelling for each URL."""

from urllib.parse import urljoin


def resolve(base: str, href: str) -> str | None:
    """The URL that a link leads to, without its fragment, or None if it leads to no page."""
    try:
        url = urljoin(base, href.strip().partition("#")[0])
    except ValueError:
        return None
    return url if url.startswith(("http:", "https:", "file:")) else None
