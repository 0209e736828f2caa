"""One spelling for each URL: as a browser resolves it, less what does not change the page."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from os.path import commonprefix
from urllib.parse import quote, unquote, unquote_to_bytes

from ada_url import idna, join_url

MAX_URL_LENGTH = 8000
"""What RFC 9110 asks servers to take. A longer URL is not asked for, and is no base for links."""

SPACE_AND_CONTROLS = "".join(map(chr, range(33)))
LINE_BREAKS = dict.fromkeys(map(ord, "\t\n\r"))
NOT_ASCII = re.compile(r"[^\0-\x7f]+")
ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
# The standard takes more for a host than a name server does.
HOST = r"(?:(?:[\w-]{1,63}+(?:\.|(?=[:/])))++|\[[0-9a-f:]+\])(?::\d+)?"
WEB_URL = re.compile(rf"(https?://)(?:[^/@]*@)?({HOST})(/[^?]*)")
SPELT_ALREADY = re.compile(rf"(?:https?://{HOST}|file://)/[\w/.~-]*")
ROUTE = re.compile(r"(?:!/?|/)[^#/][^#]*")
"""A fragment that names a script's page, as in #/guide or #!guide, and no place in a page."""
SESSION_IN_PATH = re.compile(r";(jsessionid|phpsessid|sid)=[^/;]*", re.IGNORECASE)
# Parameters that tell who came, and from where, but not what to show.
NOISE = re.compile(
    r"(utm_\w+|mtm_\w+|pk_(campaign|kwd|source|medium)|_hs(enc|mi)|mc_[ce]id|_ga|_gl|mkt_tok"
    r"|(fb|g|d|ms|y|tw|tt)clid|msclkid|[gw]braid|igshid"
    r"|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)(=.*)?"
    # These also name real things, such as a conference's sessions, but not with so long an id.
    r"|(sid|sessid|session_?id)=[0-9a-z]{24,}",
    re.IGNORECASE,
)
MASKED_MAIL = "/cdn-cgi/l/email-protection"
"""Cloudflare's stand-in for a mailto: link."""

ENDINGS = re.compile(r"(?:\.(?:[sx]?html?|php|aspx?))+$")
ROUTE_START = re.compile(r"/?(?:index\.html?)?#(?:!/?|/)")
FURTHER_PAGE = re.compile(
    r"/(?:page|pagina|seite|strona|p)[/-]?\d+\b.*|/index[-_.@\d][^/]*$|[-_]p(?:age)?[-_]?\d+$"
    r"|[?&](?:paged?|pg|start|offset|(?:sort|order|filter|view)\w*)=[^&]*"
)
"""What sets a list's further pages, and its other orders, apart from its first."""
LAST_NUMBER = re.compile(r"(?:[/=]|page-?)([1-9]\d{0,2})$")


def resolve(base: str, href: str, encoding: str = "utf-8") -> str | None:
    """The URL that a link leads to, as pages are stored, or None if it leads to no page.

    `encoding` is that of the page that holds the link. Browsers send a query in it.
    """
    href, mark, fragment = href.strip(SPACE_AND_CONTROLS).partition("#")
    if MASKED_MAIL in href:
        return None
    if not href.isascii():
        href = _with_query_in(encoding, href)
    if href and href[0] != "?":
        base = _folder_of(base)  # All that matters, and its pages share most of their links.
    url = _joined(base, href.rstrip(SPACE_AND_CONTROLS))
    if not (url and (mark or not href) and is_web(url)):
        return url
    if fragment.startswith(("/", "!")):
        route = ROUTE.match(fragment.translate(LINE_BREAKS))
        return f"{url}#{_escaped(route[0])}" if route else url
    return url if href else url + "".join(base.partition("#")[1:])


def normal(url: str) -> str | None:
    """An absolute URL as pages are stored, or None if it is malformed."""
    return resolve("", url)


def _with_query_in(encoding: str, href: str) -> str:
    def encoded(letters: re.Match[str]) -> str:
        return quote(letters[0], safe="", encoding=encoding, errors="xmlcharrefreplace")

    path, mark, query = href.partition("?")
    return href if encoding.startswith("utf") else path + mark + NOT_ASCII.sub(encoded, query)


@lru_cache(maxsize=16)
def _folder_of(url: str) -> str:
    folder = without_route(url).partition("?")[0].rpartition("/")[0] + "/"
    return url if folder.endswith("://") else folder


@lru_cache(maxsize=1 << 16)
def _joined(base: str, href: str) -> str | None:
    is_base = len(base) <= MAX_URL_LENGTH and base.lower().startswith(("http:", "https:", "file:"))
    try:
        url = join_url(base if is_base else "about:blank", href)
    except ValueError:
        return None
    if url.startswith("file:") and is_web(base):
        return None
    if SPELT_ALREADY.fullmatch(url):
        return url
    if url.startswith("file:///"):  # As Path.as_uri spells it.
        return "file://" + quote(unquote_to_bytes(url.partition("?")[0].removeprefix("file://")))
    # The query as written: Ada would escape an apostrophe, which stored URLs have as it was.
    query = (href or without_route(base)).partition("?")[2].translate(LINE_BREAKS)
    parts = WEB_URL.match(url)
    return _web_url(parts[1], parts[2], parts[3], query) if parts else None


def _web_url(scheme: str, host: str, path: str, query: str) -> str:
    url, sessions = SESSION_IN_PATH.subn("", scheme + host + _escaped(path))
    url = join_url(url, "") if sessions else url  # That may have laid a ".." bare.
    pairs = [pair for pair in _escaped(query).split("&") if pair and not NOISE.fullmatch(pair)]
    return f"{url}?{'&'.join(pairs)}" if pairs else url


def _escaped(part: str) -> str:
    """Escape what must be, and no letter or digit, in capitals (RFC 3986, section 6.2.2)."""
    part = quote(STRAY_PERCENT.sub("%25", part), safe="%/?:@!$&'()*+,;=", errors="replace")
    return ESCAPE.sub(lambda escape: quote(unquote_to_bytes(escape[0]), safe=""), part)


def without_route(url: str) -> str:
    """What the server is asked for."""
    return url.partition("#")[0]


@lru_cache(maxsize=1 << 14)
def stem(url: str) -> str:
    """One name for a page and the folder that it heads: a/b, a/b.html and a/b/index.html."""
    path = ROUTE_START.sub("/", url) if "#" in url else url
    return ENDINGS.sub("", path).removesuffix("/index").removesuffix("/")


def loose_name(url: str) -> str:
    """The stem, by either scheme, with or without "www." and however it is escaped."""
    return unquote(stem(url).partition("://")[2].removeprefix("www."))


def series(url: str) -> str:
    """One name for all the pages of a list."""
    return FURTHER_PAGE.sub("", stem(url).replace("/?", "?")).removesuffix("/")


def page_number(url: str) -> int | None:
    """Which page of a list this may be."""
    return int(match[1]) if (match := LAST_NUMBER.search(stem(url))) else None


def readable(url: str) -> str:
    """A URL as people read it. What would change its meaning, or cannot be seen, stays escaped."""

    def letters(escapes: re.Match[str]) -> str:
        text = unquote(escapes[0])
        return (
            text if text.isprintable() and "\N{REPLACEMENT CHARACTER}" not in text else escapes[0]
        )

    if "xn--" in (host := host_of(url).partition(":")[0]):
        with suppress(ValueError):
            url = url.replace(host, idna.decode(host), 1)
    return re.sub("(?:%[89A-F][0-9A-F]|%20)+", letters, url)


def origin(url: str) -> str:
    """The scheme, host and port of a resolved URL, with the slash that follows them."""
    return url[: url.index("/", url.index("//") + 2) + 1]


def host_of(url: str) -> str:
    """The host and port, or "" for a file. Any text may name a page that is at hand."""
    return url.partition("//")[2].partition("/")[0]


def secure_twin(url: str) -> str:
    """The same URL with HTTPS, unless it names a port."""
    return re.sub("^http:(?=//[^/:]*/)", "https:", url)


def twins(url: str) -> list[str]:
    """How else a site's links to itself may spell this URL: with or without "www.", and by HTTP."""
    if not is_web(url):
        return []
    scheme, _, rest = url.partition("://")
    names = rest, rest[4:] if rest.startswith("www.") else f"www.{rest}"
    was_insecure = scheme == "https" and secure_twin(f"http://{rest}") == url
    return [f"{scheme}://{names[1]}", *(f"http://{name}" for name in names if was_insecure)]


def is_web(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def may_send(source: Collection[str], target: Collection[str]) -> bool:
    """Whether a host with these addresses may send us on to a host with those."""
    private_source = bool(source) and not any(map(is_public, source))
    return private_source or all(map(is_public, target))


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    mapped = parsed.ipv4_mapped if isinstance(parsed, IPv6Address) else None
    return (mapped or parsed).is_global


def matches(url: str, globs: Iterable[str]) -> bool:
    """Whether a glob fits the whole URL, or all that follows one of its slashes."""
    return any(
        fnmatchcase(spelling, pattern)
        for glob in globs
        for pattern in (glob, "*/" + glob.removeprefix("/"))
        for spelling in (url, unquote(url))
    )


def common_path(urls: Sequence[str]) -> str:
    """The longest run of whole segments that all these URLs begin with."""
    return commonprefix([f"{url}/" for url in urls]).rpartition("/")[0]  # noqa: RUF071
