"""Rendering a page in the browser, where that may give more than the server did."""

import asyncio
import logging
import re
from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace
from scrapy.crawler import Crawler
from scrapy.http import Response

from hiersum.model.crawl import Body
from hiersum.model.frontier import Preparse, Resource, new_body
from hiersum.model.reasons import Reason
from hiersum.options import Settings
from hiersum.urls import normal, origin, resolve

from ..download import NoAnswerError, escaped_header, request_for
from ..headers import instructions
from ..preparsing import safe_preparse
from .handler import NoBrowserError
from .network import Network
from .signs import Sign, script_names, sign_of
from .traffic import LACKS_DATA, PARTIAL, POSTS
from .trials import MIN_GAIN, Kind, Trials, has_shrunk, length, new_text

MAX_STUB = 400
"""A page with less text that sends us on is a redirect. One with more is read, and links there."""
INCOMPLETE = "its scripts or their data could not be had"
NO_POSTS = (
    "Pages such as %s may lack text: their scripts send a POST, "
    "and hiersum submits nothing but GraphQL queries."
)
QUERY = re.compile(r"\?[^#]*")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rendering:
    body: Body
    preparse: Preparse
    flags: Collection[str]
    moved_to: str | None
    """The other path or route that a router has taken it to, with no new load."""

    def is_damaged(self, last: Preparse) -> bool:
        """Whether text that the last copy had is missing through a failure, and not an edit."""
        lost, gained = new_text(self.preparse, last), new_text(last, self.preparse)
        if LACKS_DATA in self.flags and lost >= MIN_GAIN and lost > 2 * gained:
            return True
        return PARTIAL in self.flags and has_shrunk(last, self.preparse)


class Renderer:
    def __init__(self, crawler: Crawler, settings: Settings) -> None:
        self.crawler, self.mode = crawler, settings.render
        self.network = Network(crawler, settings.exclude)
        self.trials = Trials()
        self.trying = asyncio.Lock()
        self.warnings: set[str] = set()

    def needs_body(self, known: Resource) -> bool:
        """Whether a 304 would not do. Scripts may render something new in the same shell."""
        return self.mode == "always" or known.rendered or (known.shell and self.mode == "auto")

    async def best_form(
        self, served: Response, found: Preparse, was_rendered: bool
    ) -> Rendering | Preparse:
        """The page as rendered or, if it is to be read as served, its preparse."""
        sign = sign_of(served.url, served.body, found)
        found = replace(found, shell=found.shell and sign is Sign.STRONG)
        as_served = replace(found, shell=sign is Sign.STRONG)
        if self.mode == "never" or found.redirect:
            return as_served
        try:
            return await self.choose(served, found, sign, was_rendered) or as_served
        except NoBrowserError as error:
            if as_served.shell or was_rendered or self.mode == "always":
                self.warn_once("Pages that need JavaScript are not read in full; %s.", error)
            if was_rendered:
                raise NoAnswerError(Reason.NOT_RENDERED, "no browser is installed") from error
        except NoAnswerError as error:
            if as_served.shell or was_rendered:
                raise
            logger.warning("%s is read without its scripts: %s.", served.url, error)
        return as_served

    def warn_once(self, message: str, example: object) -> None:
        if message not in self.warnings:
            self.warnings.add(message)
            logger.warning(message, example)

    async def choose(
        self, served: Response, found: Preparse, sign: Sign, was_rendered: bool
    ) -> Rendering | Preparse | None:
        """The better of the page's two forms, or None if that remains unknown."""
        if self.mode == "always":
            return await self.render(served, found)
        trials = self.trials
        if sign is Sign.NONE and not (trials.writers or was_rendered):
            return None
        kind = Kind(origin(served.url), script_names(served.body), sign)
        if not (was_rendered or kind in trials.useful):
            if not trials.may_try(kind):
                return None
            async with self.trying:  # One at a time, so that each learns from the last.
                if kind not in trials.useful:
                    return await self.compare(served, found, kind) if trials.may_try(kind) else None
        return await self.compare(served, found, kind, was_rendered)

    async def compare(
        self, served: Response, found: Preparse, kind: Kind, was_rendered: bool = False
    ) -> Rendering | Preparse | None:
        try:
            rendering = await self.render(served, found)
        except NoAnswerError:
            self.trials.learn(kind, found, None)
            raise
        if self.trials.learn(kind, found, rendering.preparse):
            return rendering
        is_partial = PARTIAL in rendering.flags
        if is_partial and (was_rendered or not found.text_hash):
            raise NoAnswerError(Reason.NOT_RENDERED, INCOMPLETE)
        return None if is_partial else replace(found, shell=False)

    async def render(self, served: Response, found: Preparse) -> Rendering:
        # Straight to the handler: the page has passed the middlewares, and its parts will.
        request = request_for(f"browser:{served.url}", served=served, network=self.network)
        rendered = await self.crawler.engine.downloader.handlers.download_request_async(request)
        body = new_body(served.url, rendered.body, "text/html; charset=utf-8", instructions(served))
        seen = safe_preparse(body)
        if POSTS in rendered.flags and length(seen) < MAX_STUB:
            self.warn_once(NO_POSTS, served.url)
        given = escaped_header(rendered, "Location")
        target = resolve(served.url, given) if given else None
        is_redirect = target not in (None, served.url) and length(seen) < MAX_STUB
        seen = replace(
            seen,
            links=tuple(dict.fromkeys(filter(None, (*seen.links, *found.links, target)))),
            redirect=target if is_redirect else seen.redirect,
            robots=seen.robots | found.robots,
            shell=False,
        )
        address = normal(rendered.url) or served.url
        has_moved = QUERY.sub("", address) != QUERY.sub("", served.url)
        return Rendering(body, seen, rendered.flags, address if has_moved else None)
