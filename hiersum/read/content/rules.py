"""What a site's pages teach about reading any one of them."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from hiersum.model.content import Block
from hiersum.read.content.main_text import main_text
from hiersum.read.content.template import Template, stands_apart, template_of
from hiersum.read.content.titles import TitleRules, site_name, title_languages, title_rules
from hiersum.read.formats.parse import Parse, Selectors, Survey
from hiersum.urls import host_of


class PageRules(Struct, frozen=True):
    """All that the site's rules say of one page. While they stay the same, so does its text."""

    template: Template
    title: str
    title_language: str
    stands_apart: bool
    """Whether its siblings teach so little that its markup must be looked at again."""
    is_alone: bool = False
    """Whether it stands apart because its host has no template at all."""


class SiteRules(Struct, frozen=True):
    """They are stored, and held fixed between full builds, so they serve unseen pages too."""

    name: str = ""
    templates: dict[str, Template] = {}
    """By host."""
    titles: TitleRules = TitleRules()
    title_languages: dict[str, str] = {}
    unmatched: tuple[str, ...] = ()
    """The user's selectors that match nothing on any of the pages."""

    def of(self, page: Survey) -> PageRules:
        whole = self.templates.get(host_of(page.url), Template())
        named = {key: whole.named[key] for key in map(str, page.subheadings) if key in whole.named}
        template = Template(whole.repeated & page.keys, whole.fixed & page.keys, named)
        language = self.title_languages.get(page.language, page.language)
        title, is_apart = self.titles.own_title(page), stands_apart(page, whole)
        return PageRules(template, title, language, is_apart, is_apart and not whole.repeated)

    def main_blocks(self, page: Parse) -> list[Block]:
        return main_text(page, self.of(page).template).blocks


def learn_rules(pages: Sequence[Survey], selectors: Selectors) -> SiteRules:
    """From pages that are no copies. They may be a sample of a large site."""
    matched = {selector for page in pages for selector in page.matched}
    unmatched = tuple(css for css in (*selectors.content, *selectors.drop) if css not in matched)
    # Documents have no keys, as they share no template with their site.
    name = site_name([page for page in pages if page.keys] or pages)
    languages, pages = title_languages(pages), [page for page in pages if page.keys]
    by_host = defaultdict(list)
    for page in pages:
        by_host[host_of(page.url)].append(page)
    titles = title_rules(pages)
    templates = {host: template_of(own, titles) for host, own in by_host.items()}
    return SiteRules(name, templates, titles, languages, unmatched)
