"""What a crawl takes for a URL's answer: the server's or, in a quick run, the last one."""

from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from hiersum.model.frontier import Resource, Skim, Visit
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats.html_skim import REVISION
from hiersum.store.content import read_bodies
from hiersum.store.frontier import Frontier

from .quick import Plan, recalled
from .scope import Scope
from .skimming import safe_skim
from .visitor import Visitor


@dataclass
class Answers:
    visitor: Visitor
    frontier: Frontier
    scope: Scope
    plan: Plan = field(default_factory=Plan)

    async def ask(self, page: Resource) -> list[Visit]:
        """What came of this page and, if it redirects, of the page where that ends."""
        *redirects, end = await self.visitor.visit(page)
        if not (version := (page := end.page).version):
            return [*redirects, end]
        skim = end.skim if end.body else self.renewed(version, end.skim)
        if page.reason == Reason.NOINDEX:
            read = page.read(version, self.heeded(skim), changed=end.body is not None)
            page = replace(read, shell=page.shell)
        return [*redirects, Visit(page, skim, end.body)]

    def can_recall(self, page: Resource) -> bool:
        if page.url not in self.plan.resting:
            return False
        # It is queued, so the settings no longer leave it out.
        return self.frontier.known[page.url].reason != Reason.DOCUMENT

    def recall(self, page: Resource) -> Visit:
        known, found = self.frontier.known[page.url], Skim()
        if known.version:
            found = self.heeded(self.renewed(known.version, self.frontier.skim(known.version)))
        return Visit(recalled(page, known, found), found)

    def heeded(self, skim: Skim) -> Skim:
        """A site that hides from search engines says nofollow as well, for the same reason."""
        is_overruled = self.scope.settings.include_noindex and "noindex" in skim.robots
        return replace(skim, robots=frozenset()) if is_overruled else skim

    def renewed(self, version: str, skim: Skim) -> Skim:
        """A stored skim, with the links that today's code finds. Its hashes stay as they are."""
        if skim.revision == REVISION or not (skim.links or skim.passages):
            return skim
        (body,) = read_bodies(self.frontier.store, [version])
        with suppress(NoPageError):
            new = safe_skim(body)
            skim = replace(skim, links=new.links, feeds=new.feeds)
        skim = replace(skim, revision=REVISION)
        self.frontier.replace_skim(version, skim)
        return skim
