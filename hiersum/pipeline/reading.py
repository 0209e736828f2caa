"""From a body to its pages. Whatever goes wrong with one costs that one alone."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from hiersum.copies import exact_copies
from hiersum.model.content import Content
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.model.tree import Unplaced
from hiersum.model.work import SERIAL, Executor
from hiersum.options import Settings
from hiersum.pipeline.site import Site, site_of
from hiersum.read import formats as readers
from hiersum.read.content import SiteRules, extract, learn_rules
from hiersum.read.formats.parse import Parse, Selectors, Survey
from hiersum.urls import matches, normal

DEFAULTS = Settings()


class Surveyed(Struct, frozen=True):
    """The part of a packed `Parsed` that rules are learnt from."""

    pages: list[Survey]


class Parsed(Struct, frozen=True):
    pages: list[Parse]
    failure: Unplaced | None = None


def parse(body: Body, selectors: Selectors) -> Parsed:
    try:
        return Parsed(readers.read(body, selectors))
    except Exception as error:  # A format's library may fail in any way on an odd file.
        return Parsed([], _failure(body.url, error))


def pages_of(parsed: Parsed, body: Body, rules: SiteRules) -> list[Content | Unplaced]:
    def page_of(page: Parse) -> Content | Unplaced:
        try:
            if not page.blocks:
                return Unplaced.of(page.url, page.title, Reason.NO_TEXT)
            own = rules.of(page)
            return extract(page, own, body if own.stands_apart and not page.is_chosen else None)
        except Exception as error:
            return _failure(page.url, error, page.title)

    nothing = parsed.failure or Unplaced.of(body.url, "", Reason.NO_TEXT)
    return list(map(page_of, parsed.pages)) or [nothing]


def _failure(url: str, error: Exception, title: str = "") -> Unplaced:
    if isinstance(error, NoPageError):
        return Unplaced.of(url, title, error.reason, error.detail)
    return Unplaced.of(url, title, Reason.UNREADABLE, f"unreadable: {type(error).__name__}")


def selectors_of(settings: Settings) -> Selectors:
    return Selectors(settings.content, settings.drop)


def omitted(urls: Iterable[str], omit: Sequence[str]) -> list[Unplaced]:
    return [Unplaced.of(url, "", Reason.OMITTED) for url in urls if omit and matches(url, omit)]


def read_documents(
    bodies: Iterable[Body], settings: Settings = DEFAULTS, executor: Executor = SERIAL
) -> Site:
    """Pages that are at hand, and in no store."""
    by_url, selectors = {body.url: body for body in bodies}, selectors_of(settings)
    wanted = [url for url in sorted(by_url) if not matches(url, settings.omit)]
    copies = exact_copies((url, _text_hash(by_url[url])) for url in sorted(wanted, key=len))
    distinct = [by_url[url] for url in wanted if url not in copies]
    parsing = partial(parse, selectors=selectors)
    parsed = list(executor.each("Parsing", parsing, distinct, len(distinct)))
    rules = learn_rules([page for each in parsed for page in each.pages], selectors)
    tasks = zip(parsed, distinct, strict=True)
    read = executor.each("Reading", partial(_read_parsed, rules), tasks, len(distinct))
    found = [page for pages in read for page in pages]
    titles = {page.url: page.title for page in found}
    found += [
        Unplaced.of(url, titles.get(first, ""), Reason.COPY, f"a copy of {first}")
        for url, first in copies.items()
    ]
    spellings = {normal(url) or url: copies.get(url, url) for url in wanted}
    return site_of([*found, *omitted(by_url, settings.omit)], rules, spellings)


def _read_parsed(rules: SiteRules, task: tuple[Parsed, Body]) -> list[Content | Unplaced]:
    return pages_of(*task, rules)


def _text_hash(body: Body) -> str | None:
    with suppress(NoPageError):
        return readers.preparse(body, with_links=False).text_hash
    return None
