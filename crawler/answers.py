"""What a crawl takes for a URL's answer: the server's or, in a quick run, the last one."""

from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from hiersum.model.frontier import Preparse, Resource, Visit
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats.html_preparse import REVISION
from hiersum.store.content import read_bodies
from hiersum.store.frontier import Frontier

from .preparsing import safe_preparse
from .quick import Plan, recalled
from .scope import Scope
from .visitor import Visitor

LINK_FIELDS = ("links", "feeds", "actions", "named_actions")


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
        preparse = end.preparse if end.body else self.renewed(version, end.preparse)
        if page.reason == Reason.NOINDEX:
            read = page.read(version, self.heeded(preparse), changed=end.body is not None)
            page = replace(read, shell=page.shell)
        return [*redirects, Visit(page, preparse, end.body)]

    def can_recall(self, page: Resource) -> bool:
        if page.url not in self.plan.not_due:
            return False
        # It is queued, so the settings no longer leave it out.
        return self.frontier.known[page.url].reason != Reason.DOCUMENT

    def recall(self, page: Resource) -> Visit:
        known, found = self.frontier.known[page.url], Preparse()
        if known.version:
            found = self.heeded(self.renewed(known.version, self.frontier.preparse(known.version)))
        return Visit(recalled(page, known, found), found)

    def heeded(self, preparse: Preparse) -> Preparse:
        """A site that hides from search engines says nofollow as well, for the same reason."""
        is_overruled = self.scope.settings.include_noindex and "noindex" in preparse.robots
        return replace(preparse, robots=frozenset()) if is_overruled else preparse

    def renewed(self, version: str, preparse: Preparse) -> Preparse:
        """A stored preparse, with the links that today's code finds, and its old hashes."""
        if preparse.revision == REVISION or not (preparse.links or preparse.passages):
            return preparse
        (body,) = read_bodies(self.frontier.store, [version])
        with suppress(NoPageError):
            new = safe_preparse(body)
            preparse = replace(preparse, **{name: getattr(new, name) for name in LINK_FIELDS})
        preparse = replace(preparse, revision=REVISION)
        self.frontier.replace_preparse(version, preparse)
        return preparse
