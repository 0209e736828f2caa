"""One spelling for each URL."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import SplitResult, quote, unquote, unquote_to_bytes, urljoin, urlsplit

DEFAULT_PORTS = {"http": 80, "https": 443}
SPACE_AND_CONTROLS = "".join(map(chr, range(33)))
HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+")
ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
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


def resolve(base: str, href: str) -> str | None:
    """The URL that a link leads to, as pages are stored, or None if it leads to no page."""
    href = href.partition("#")[0].strip(SPACE_AND_CONTROLS)
    if href and href[0] != "?":
        base = folder_of(base)  # All that matters, and its pages share most of their links.
    return joined(base, href)


@lru_cache(maxsize=16)
def folder_of(url: str) -> str:
    folder = url.partition("?")[0].rpartition("/")[0] + "/"
    return url if folder.endswith("://") else folder


@lru_cache(maxsize=1 << 16)
def joined(base: str, href: str) -> str | None:
    path, mark, query = href.partition("?")
    try:
        parts = urlsplit(urljoin(base, path.replace("\\", "/") + mark + query))
        if parts.scheme in DEFAULT_PORTS:
            return web_url(parts)
        if parts.scheme == "file" and parts.netloc in ("", "localhost") and not is_web(base):
            return "file://" + quote(unquote_to_bytes(without_dots(parts.path)))  # As Path.as_uri.
    except ValueError:
        pass
    return None


def normal(url: str) -> str | None:
    """An absolute URL as pages are stored, or None if it is malformed."""
    return resolve("", url)


def web_url(parts: SplitResult) -> str | None:
    host = (parts.hostname or "").encode("idna").decode()
    if not HOST.fullmatch(host):
        return None
    host = f"[{host}]" if ":" in host else host
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    path = without_dots(escaped(SESSION_IN_PATH.sub("", parts.path)))
    query = "&".join(pair for pair in parts.query.split("&") if pair and not NOISE.fullmatch(pair))
    return f"{parts.scheme}://{host}{port}{path}" + (f"?{escaped(query)}" if query else "")


def escaped(part: str) -> str:
    """Escape what must be, and no letter or digit, in capitals (RFC 3986, section 6.2.2)."""
    part = quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", part), safe="%/?:@!$&'()*+,;=")
    return ESCAPE.sub(lambda escape: quote(unquote_to_bytes(escape[0]), safe=""), part)


def without_dots(path: str) -> str:
    kept: list[str] = []
    segments = path.removeprefix("/").split("/")
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return "/" + "/".join([*kept, ""] if segments[-1] in (".", "..") else kept)


def origin(url: str) -> str:
    """The scheme, host and port of a resolved URL, with the slash that follows them."""
    return url[: url.index("/", url.index("//") + 2) + 1]


def host_of(url: str) -> str:
    """The host and port, or "" for a file. Any text may name a page that is at hand."""
    return url.partition("//")[2].partition("/")[0]


def secure_twin(url: str) -> str:
    """The same URL with HTTPS, unless it names a port."""
    return re.sub("^http:(?=//[^/:]*/)", "https:", url)


def is_web(source: str) -> bool:
    return source.startswith(("http://", "https://"))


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
    path = urls[0]
    while path and not all(f"{url}/".startswith(f"{path}/") for url in urls):
        path = path.rpartition("/")[0]
    return path
