"""What sitemaps.org takes for a sitemap: its own XML, an RSS or Atom feed, or a plain list."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from io import BytesIO
from typing import NamedTuple

from lxml import etree
from scrapy.utils.gz import gunzip

from hiersum.decode import decode
from hiersum.model.reasons import NoPageError, Reason
from hiersum.urls import resolve

MAX_SITEMAP_BYTES = 50 * 2**20
"""The protocol's own limit, which holds after decompression too."""

ENTRIES = "{*}url", "{*}sitemap", "{*}item", "{*}entry"
DATES = "lastmod", "updated", "modified", "pubDate", "published", "date"
# Once libxml2 has recovered from one such fault, it drops the "&" from every later URL.
FAULT = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)",
    re.DOTALL,
)
CONTROLS = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")


class SitemapEntry(NamedTuple):
    url: str
    date: str = ""
    """When it last changed, in UTC and ISO 8601, or "" if that is not said."""
    is_sitemap: bool = False


def read_sitemap(url: str, content: bytes, content_type: str = "") -> list[SitemapEntry]:
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gunzip(content, max_size=MAX_SITEMAP_BYTES)
        text = CONTROLS.sub("", decode(content, content_type)).strip()
        if text.startswith("<"):
            return list(_entries_in(url, FAULT.sub(lambda found: found[1] or "&amp;", text)))
    except (etree.LxmlError, OSError, EOFError, ValueError, zlib.error) as error:
        raise NoPageError(Reason.DAMAGED, "malformed or too large") from error
    lines = (line for line in text.splitlines() if line.lstrip()[:4].lower() == "http")
    return [SitemapEntry(page) for line in lines if (page := resolve(url, line))]


def _entries_in(url: str, xml: str) -> Iterator[SitemapEntry]:
    file = BytesIO(xml.encode(errors="replace"))
    events = etree.iterparse(
        file, tag=ENTRIES, encoding="utf-8", recover=True, resolve_entities=False
    )
    for _, element in events:
        # The first of each name: an extension's <image:loc> or <atom:link> is no address of ours.
        fields: dict[str, str] = {}
        for child in element.iterchildren("{*}*"):
            name, value = _name_of(child), child.get("href") or child.text or ""
            is_page = child.get("rel", "alternate") == "alternate"
            if is_page and value.strip() and child.get("isPermaLink") != "false":
                fields.setdefault(name, value.strip())
        address = fields.get("loc") or fields.get("link") or fields.get("guid")
        if address and (page := resolve(resolve(url, element.base or "") or url, address)):
            date = max((_moment(fields[name]) for name in DATES if name in fields), default="")
            yield SitemapEntry(page, date, _name_of(element) == "sitemap")
        element.clear()


def _name_of(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _moment(text: str) -> str:
    """Sitemaps and Atom write dates as ISO 8601 does, and RSS as mail does."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            found = parse(text)
            return f"{found.astimezone(UTC) if found.tzinfo else found:%Y-%m-%dT%H:%M:%SZ}"
    return ""
