"""The pages that a site lists in its sitemaps."""

import logging
import zlib
from codecs import BOM_UTF8
from collections import deque
from collections.abc import AsyncIterator
from functools import partial

from lxml import etree
from scrapy.crawler import Crawler
from scrapy.utils.gz import gunzip
from scrapy.utils.sitemap import Sitemap

from hiersum.model.reasons import Reason
from hiersum.urls import origin, resolve

from .download import NoAnswerError, download, request_for
from .middlewares.robots import Robots

MAX_SITEMAPS = 1000
MAX_SITEMAP_BYTES = 50 * 2**20

logger = logging.getLogger(__name__)


async def listed_pages(crawler: Crawler, folder: str) -> AsyncIterator[tuple[str, str]]:
    """Each URL that the sitemaps of this folder's site list, with its sitemap."""
    site = origin(folder)
    robots = crawler.get_downloader_middleware(Robots)
    try:
        named = list((await robots.rules(site)).sitemaps) if robots else []
    except NoAnswerError:
        return
    guessed = [folder + "sitemap.xml"] if named else [folder + "sitemap.xml", site + "sitemap.xml"]
    waiting = deque(dict.fromkeys(filter(None, (resolve(site, url) for url in named + guessed))))
    seen = set(waiting)
    prepare = partial(request_for, sent_by=site, download_maxsize=MAX_SITEMAP_BYTES)
    for _ in range(MAX_SITEMAPS):
        if not waiting:
            return
        sitemap = waiting.popleft()
        try:
            response = await download(crawler, sitemap, prepare)
            if response.status != 200:
                raise NoAnswerError(Reason.HTTP_ERROR, f"HTTP {response.status}")
            is_index, entries = read_sitemap(response.body)
        except NoAnswerError as error:
            if sitemap in named or sitemap not in guessed:
                logger.warning("The sitemap %s was not read: %s.", sitemap, error)
            continue
        for url in filter(None, (resolve(response.url, entry) for entry in entries)):
            if not is_index:
                yield url, sitemap
            elif url not in seen:
                seen.add(url)
                waiting.append(url)
    if waiting:
        logger.warning("Only the first %d sitemaps of %s were read.", MAX_SITEMAPS, site)


def read_sitemap(content: bytes) -> tuple[bool, list[str]]:
    """Whether this is an index of sitemaps, and its URLs. It may be XML or a plain list."""
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gunzip(content, max_size=MAX_SITEMAP_BYTES)
        # After a blank line, lxml would recover from the XML declaration by dropping each "&amp;".
        content = content.removeprefix(BOM_UTF8).strip()
        if content.startswith(b"http"):
            return False, content.decode(errors="replace").splitlines()
        sitemap = Sitemap(content)
        return sitemap.type == "sitemapindex", [entry["loc"] for entry in sitemap]
    except (etree.LxmlError, StopIteration, OSError, EOFError, ValueError, zlib.error) as error:
        raise NoAnswerError(Reason.DAMAGED, "malformed or too large") from error
