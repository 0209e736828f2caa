"""The pages that speak for a topic: its hub, and for the root also the "about" page."""

import re
from collections.abc import Iterator, Mapping, Set
from itertools import islice
from urllib.parse import unquote

from hiersum.model.content import Content
from hiersum.model.group import Group

ABOUT = re.compile(
    r"""(?:about|über|ue?ber|[aà]\ propos|acerca|sobre|over|om|o|о|об)
    (?:\ (?:de|del|the|this|our|le|du))?
    (?:\ (?:us|me|uns|mich|nous|moi|nosotr[oa]s|m[íi]m?|n[óo]s|ons|mij|oss?|n[aá]s|mnie
        |нас|себе|авторе|компании|проекте|сайте|site|blog|company|project|author|SITE))?
    |who\ we\ are|our\ (?:story|mission)|qui\ (?:sommes\ nous|suis\ je)|pr[ée]sentation
    |qui[ée]n(?:es)?\ so(?:mos|y)|quem\ somos|chi\ s(?:iamo|ono)|wer\ wir\ sind
    |hakk[ıi]m[ıi]zda|(?:关于|關於)(?:我|我们|我們|本站)?
    |(?:私たち|当社|このサイト|このブログ)について|会社概要|(?:회사\ ?)?소개""",
    re.VERBOSE,
)


def speakers(
    group: Group, pages: Mapping[str, Content], unquoted: Set[str], site_name: str | None
) -> dict[str, float]:
    """The pages that head a group and its parts, with the share of it that each speaks for.

    `site_name` is given for the root.
    """
    size = group.size
    heads = ((hub_of(part, pages), part) for part in (*group.children, group))
    shares = {url: part.size / size for url, part in heads if url}
    if site_name is not None and (home := hub_of(group, pages)):
        held = set(group.urls)
        about = (url for url in about_pages(pages[home], site_name) if url in held)
        shares |= dict.fromkeys(islice(about, 1), 1)
    return {url: share for url, share in shares.items() if url not in unquoted}


def hub_of(group: Group, pages: Mapping[str, Content]) -> str | None:
    """A pinned page is an anchor too, and heads nothing."""
    return next(
        (url for url in group.anchors if url == group.url or pages[url].kind == "hub"), None
    )


def about_pages(home: Content, site_name: str) -> Iterator[str]:
    """The pages that the home page's links call "About", by their words or their addresses."""
    for url, text in zip(home.links, home.link_texts, strict=False):
        slug = unquote(url).removesuffix("index.html").rstrip("/").rpartition("/")[2]
        for name in (text, slug.partition(".")[0]):
            name = re.sub(r"[\W_]+", " ", name.lower().replace(site_name.lower(), "SITE")).strip()
            if len(name) > 1 and ABOUT.fullmatch(name):
                yield url
                break
