"""A comparison's sure pairs as rules for a web server, and the rest as comments.

No rule starts at an address that the new site serves, and each ends at one. So there are no chains
and no loops.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes

from hiersum.compare.records import Comparison, Pair, Site
from hiersum.urls import ROUTE, is_web

INDEX = re.compile(r"(?<=/)index\.\w+$")
ODD_PATH = re.compile("//|[\0-\x1f\x7f-\x9f\ufffd]")
"""What a server would tidy away, or a line of text cannot hold, once it is decoded."""
SAFE = "%/?#&=:@!*+,;()"
"""In a target. Other signs are escaped, since they mean something to one server or another."""


class Rule(NamedTuple):
    source: str
    target: str
    is_exact: bool
    """Whether the request must be just this, with its query or with none. Otherwise the rule would
    catch other pages of that path, or the index file through which a folder is served."""

    @property
    def keeps_query(self) -> bool:
        return not (self.is_exact or "?" in self.target or "#" in self.target)


def redirect_map(comparison: Comparison, old: Site, new: Site, server: str) -> Iterator[str]:
    heading, write = SERVERS[server]
    rules, comments = _rules(comparison, old, new)
    yield heading
    yield from map(write, sorted(rules, key=lambda rule: not rule.is_exact))
    for title, lines in comments.items():
        yield from ("", f"# {title}", *(f"#   {line}" for line in lines))


def _rules(comparison: Comparison, old: Site, new: Site) -> tuple[list[Rule], dict[str, list[str]]]:
    served = [*(page.url for page in new.pages), *new.served]
    live = {new.address(url.partition("#")[0]) for url in served}
    paths = [*map(new.path, served), *(old.path(page.url) for page in old.pages)]
    with_queries = {path.partition("?")[0] for path in paths if "?" in path}
    aliases = defaultdict(list)
    for url, page in old.aliases.items():
        aliases[page].append(url)
    rules: dict[bytes, Rule] = {}
    comments = defaultdict(list)
    for pair in comparison.pages:
        if pair.sure and old.address(pair.old) == new.address(pair.new[0]):
            urls = aliases[pair.old]
        elif reason := _obstacle(pair, old.address(pair.old.partition("#")[0]) in live):
            others = " or ".join(new.path(url) for url in (*pair.new, *pair.candidates))
            comments[reason].append(old.path(pair.old) + (f"  {others}" if pair.new else ""))
            continue
        else:
            urls = [pair.old, *aliases[pair.old]]
        # The link to a document was to the whole of it.
        target = _spellings(new, pair.new[0].partition("#")[0] if "#" in pair.old else pair.new[0])
        for url in (url.partition("#")[0] for url in urls):
            for source in _spellings(old, url) if old.address(url) not in live else ():
                is_index = unquote(INDEX.sub("", source)).rstrip("/") in live
                is_exact = "?" in source or source in with_queries or is_index
                is_odd = bool(ODD_PATH.search(unquote(source)))
                rule = Rule(source, quote(target[0], SAFE), is_exact or is_odd)
                rules.setdefault(unquote_to_bytes(source), rule)
    return list(rules.values()), comments


def _obstacle(pair: Pair, is_live: bool) -> str | None:
    if not pair.new:
        return "No successor:"
    if not pair.sure:
        return "Doubtful, with the best candidates:"
    if ROUTE.match(pair.old.partition("#")[2]):
        return "A server never sees what follows the # of these:"
    return "Moved, but the new site has another page at the old address:" if is_live else None


def _spellings(site: Site, url: str) -> list[str]:
    """A saved index.html is served as its folder too. A path that starts with // names a host."""
    path = re.sub("^//+", "/", site.path(url))
    return [path] if is_web(url) else [*{re.sub(r"/index\.html?$", "/", path): 0, path: 0}]


def _pattern(literal: bytes) -> str:
    """A regular expression with no sign that a server's configuration could take for its own."""
    escaped = re.sub(rb"[^\w/.~=&-]", lambda sign: b"\\x%02X" % sign[0][0], literal)
    return escaped.decode().replace(".", r"\.")


def _request(rule: Rule) -> str:
    """As it is sent, where an escape may be in either case."""
    return re.sub(r"\\x25([0-9A-F]{2})", r"\\x25(?i:\1)", _pattern(rule.source.encode()))


def _nginx(rule: Rule) -> str:
    answer = f'{{ return 301 "{rule.target}{"$is_args$args" * rule.keeps_query}"; }}'
    if rule.is_exact:
        return f'if ($request_uri ~ "^{_request(rule)}$") {answer}'
    path = re.sub(r'["\\]', r"\\\g<0>", unquote(rule.source))
    return f'location = "{path}" {answer}'


def _apache(rule: Rule) -> str:
    answer = '"{}" [R=301,L,NE{}]'.format(rule.target.replace("%", r"\%"), ",QSD" * rule.is_exact)
    if rule.is_exact:
        return f"RewriteCond %{{THE_REQUEST}} ^\\S+\\s{_request(rule)}\\s\nRewriteRule ^ {answer}"
    return f"RewriteRule ^/?{_pattern(unquote_to_bytes(rule.source[1:]))}$ {answer}"


def _netlify(rule: Rule) -> str:
    path, _, query = rule.source.partition("?")
    target = rule.target.replace(":", "%3A").replace("*", "%2A")
    is_literal = not re.search(r"\*|[/=]:", rule.source)
    if not is_literal or (rule.is_exact and not re.fullmatch(r"([^&=]+=[^&]+&?)+", query)):
        return f"# Netlify cannot match just this: {rule.source}  {target}"
    return " ".join([path, *filter(None, query.split("&")), target, "301!" if query else "301"])


SERVERS: dict[str, tuple[str, Callable[[Rule], str]]] = {
    "nginx": ("# Include this in the new site's server block.", _nginx),
    "apache": ("# Put this in the new site's VirtualHost or .htaccess.\nRewriteEngine On", _apache),
    "netlify": ("# Publish this as the new site's _redirects.", _netlify),
}
