"""From bodies to a site's pages, each with its main text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import msgspec

from hiersum.decode import decode
from hiersum.model.content import Content
from hiersum.model.crawl import Body
from hiersum.model.tree import OMITTED, Unplaced
from hiersum.model.work import SERIAL, Executor
from hiersum.packing import pack, unpack
from hiersum.text.extraction.article import article_blocks
from hiersum.text.extraction.content import content_of
from hiersum.text.extraction.template import Template, main_blocks, stands_apart, template_of
from hiersum.text.extraction.titles import own_titles, site_name, title_languages
from hiersum.text.readers.parse import Parse, Survey, parse
from hiersum.urls import host_of, matches, normal


@dataclass(frozen=True)
class Site:
    name: str
    pages: list[Content]
    """In the order of their URLs."""
    unplaced: list[Unplaced]
    templates: dict[str, Template]
    """By host."""

    @cached_property
    def by_url(self) -> dict[str, Content]:
        return {page.url: page for page in self.pages}


def with_omitted(site: Site, urls: Iterable[str], omit: Sequence[str]) -> Site:
    left_out = [Unplaced(url, "", OMITTED) for url in urls if matches(url, omit)]
    return replace(site, unplaced=sorted(site.unplaced + left_out, key=lambda page: page.url))


def read_documents(
    bodies: Iterable[Body], executor: Executor = SERIAL, omit: Sequence[str] = ()
) -> Site:
    by_url = {body.url: body for body in bodies}
    wanted = [url for url in sorted(by_url) if not matches(url, omit)]
    spellings = {normal(url) or url: url for url in wanted}
    site = read(dict.fromkeys(wanted, b""), partial(map, by_url.__getitem__), spellings, executor)
    return with_omitted(site, by_url, omit)


def read(
    parses: dict[str, bytes],
    bodies: Callable[[list[str]], Iterable[Body]],
    aliases: Mapping[str, str],
    executor: Executor,
) -> Site:
    """`parses` holds what is known of each page, and is brought up to date."""

    def renew(stage: str, function: Callable[[Body], bytes], keys: list[str]) -> None:
        parses.update(
            zip(keys, executor.each(stage, function, bodies(keys), len(keys)), strict=True)
        )

    renew("Parsing", packed_parse, [key for key, packed in parses.items() if not packed])
    surveys, unplaced = distinct({key: unpack(packed, Survey) for key, packed in parses.items()})
    templates = host_templates(surveys.values())
    template = {key: templates[host_of(page.url)] for key, page in surveys.items()}
    lone = [key for key, page in surveys.items() if stands_apart(page, template[key])]
    renew("Finding articles", with_article, [key for key in lone if surveys[key].article is None])

    distinct_pages = list(surveys.values())
    titles, languages = own_titles(distinct_pages), title_languages(distinct_pages)
    tasks = (
        (parses[key], template[key], title, languages[surveys[key].language])
        for key, title in zip(surveys, titles, strict=True)
    )
    names = dict(aliases)
    pages = [
        relinked(page, names) for page in executor.each("Reading", content, tasks, len(surveys))
    ]
    return Site(site_name(distinct_pages), pages, unplaced, templates)


def packed_parse(body: Body) -> bytes:
    return pack(parse(body))


def with_article(body: Body) -> bytes:
    page = parse(body)
    article = article_blocks(decode(body.content, body.content_type), page.blocks)
    return pack(msgspec.structs.replace(page, article=article))


def content(task: tuple[bytes, Template, str, str]) -> Content:
    packed, template, title, title_language = task
    page = unpack(packed, Parse)
    return content_of(page, title, title_language, main_blocks(page, template))


def distinct(surveys: Mapping[str, Survey]) -> tuple[dict[str, Survey], list[Unplaced]]:
    """The pages that have text, exact copies once under their shortest URL; and the others."""
    by_length = sorted(surveys.values(), key=lambda page: (len(page.url), page.url), reverse=True)
    originals = {page.fingerprint: page.url for page in by_length}
    kept, unplaced = {}, []
    for key, page in surveys.items():
        if not page.keys:
            unplaced.append(Unplaced(page.url, page.title, "no text"))
        elif (original := originals[page.fingerprint]) != page.url:
            unplaced.append(Unplaced(page.url, page.title, f"a copy of {original}"))
        else:
            kept[key] = page
    return kept, unplaced


def host_templates(surveys: Iterable[Survey]) -> dict[str, Template]:
    by_host = defaultdict(list)
    for page in surveys:
        by_host[host_of(page.url)].append(page)
    return {host: template_of(pages) for host, pages in by_host.items()}


def relinked(page: Content, names: dict[str, str]) -> Content:
    """The page, linking to pages by the names they are stored under. Each name is held once."""

    def held(urls: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([names.setdefault(url, url) for url in urls]))

    breadcrumbs = (
        msgspec.structs.replace(c, url=names.get(c.url, c.url)) for c in page.breadcrumbs
    )
    return replace(
        page,
        links=held(page.links),
        text_links=held(page.text_links),
        listed=held(page.listed),
        translations=held(page.translations),
        breadcrumbs=tuple(breadcrumbs),
    )
