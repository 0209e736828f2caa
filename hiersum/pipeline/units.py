"""The text units of a topic's pages."""

from collections.abc import Iterable, Sequence

from hiersum.model.content import Content
from hiersum.model.units import Unit
from hiersum.options import UnitKind
from hiersum.pipeline.site import Site
from hiersum.read.content.units import TopTerms, units


def topic_units(urls: Iterable[str], site: Site, kind: UnitKind) -> list[Unit]:
    pages = list(site.whole(url for url in sorted(urls) if url in site.by_url))
    return units_of(pages, kind, top_terms_for(pages, site))


def top_terms_for(pages: Sequence[Content], site: Site) -> TopTerms:
    """What these pages' units may borrow from the pages that they link to."""
    linked = ((url, site.by_url.get(url)) for page in pages for url in page.text_links)
    return {url: target.top_terms for url, target in linked if target}


def units_of(pages: Sequence[Content], kind: UnitKind, top_terms: TopTerms) -> list[Unit]:
    return [unit for page in pages for unit in units(page, kind, top_terms)]
