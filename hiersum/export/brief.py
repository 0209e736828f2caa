"""The brief as text, as CommonMark, as HTML that is fit to mail, and as JSON."""

from collections.abc import Iterator

from hiersum.changes.brief import Brief, Item
from hiersum.changes.layout import lines_of
from hiersum.export.changes_html import email
from hiersum.export.markdown import escape, link
from hiersum.model.wording import counted
from hiersum.plain import plain
from hiersum.safe_json import indented

MAX_LINKS = 3
"""Of one item. The JSON has them all."""


def render(brief: Brief, format: str) -> str:
    if format == "json":
        return indented(brief.to_dict())
    if format == "html":
        warnings, closing = _warnings(brief), _closing(brief)
        parts = {"warnings": warnings, "closing": closing, "lines_of": lines_of, "most": MAX_LINKS}
        return email("brief.html", brief.title, brief=brief, **parts)
    return (
        "\n\n".join(filter(None, _markdown(brief) if format == "markdown" else _text(brief))) + "\n"
    )


def _text(brief: Brief) -> Iterator[str]:
    yield brief.title
    yield "\n".join(f"! {plain(warning)}" for warning in _warnings(brief))
    yield plain(brief.opening)
    yield "\n".join(
        f"{number:2}. {plain(_site_of(item, brief) + item.news.text)}\n"
        f"    {plain(item.news.urls[0])}{_more(item, 1)}"
        for number, item in enumerate(brief.items, 1)
    )
    yield "\n".join(map(plain, _closing(brief)))


def _markdown(brief: Brief) -> Iterator[str]:
    def links(item: Item) -> str:
        pages = (link("page", url) for url in item.news.urls[:MAX_LINKS])
        return ", ".join(pages) + _more(item, MAX_LINKS)

    yield f"# {escape(brief.title)}"
    yield from (f"> {escape(warning)}" for warning in _warnings(brief))
    yield escape(brief.opening)
    yield "\n".join(
        f"{number}. {escape(_site_of(item, brief) + item.news.text)} ({links(item)})"
        for number, item in enumerate(brief.items, 1)
    )
    yield from map(escape, _closing(brief))


def _warnings(brief: Brief) -> Iterator[str]:
    for site, why in brief.unread:
        since, until = (time and time[:16].replace("T", " ") for time in (why.since, why.until))
        if until:
            told = f" was not checked in full from {since} UTC, and was read again on {until} UTC."
        else:
            told = f" has not been checked in full since {since} UTC." if since else ":"
        yield f"{site}{told} {why.reason}"


def _site_of(item: Item, brief: Brief) -> str:
    return f"[{item.site.name}] " if len(brief.sites) > 1 else ""


def _more(item: Item, shown: int) -> str:
    more = len(item.news.urls[shown:])
    return f" and {counted(more, 'more page')}" if more else ""


def _closing(brief: Brief) -> Iterator[str]:
    if brief.quiet:
        yield f"Nothing new: {'; '.join(brief.quiet)}."
    if brief.omitted:
        yield f"Left out: {counted(brief.omitted, 'more item')}."
    yield from (f"Was and now: {site.command}" for site in brief.sites if site.news)
