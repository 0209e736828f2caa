"""Links that are broken, links that redirect, and links that went unchecked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from hiersum.audit.findings import Fault, Finding, Related
from hiersum.audit.inspected import Inspected
from hiersum.model.crawl import Skipped
from hiersum.model.reasons import Reason
from hiersum.model.wording import counted
from hiersum.urls import common_path, host_of, is_web, readable

REDIRECTS = (Reason.REDIRECT, Reason.OFF_SITE)
FAILURES = (Reason.HTTP_ERROR, Reason.SOFT_404, Reason.NO_ANSWER, Reason.REDIRECT_LOOP)
REFUSALS = (401, 403, 407, 429, 999)
"""The statuses that turn a crawler away, and say nothing of whether the page is there."""
MAX_NAMED = 5
"""A redirect's detail names so many pages that link to it. More, and a menu's link fills pages."""

WHY_NOT: dict[str, str] = {Reason.NOT_A_PAGE: "files that the crawl did not ask for"}
ALWAYS_UNCHECKED = "Pictures, scripts, styles and #fragments are never checked."
ON_REQUEST = "; 'hiersum audit --external' checks them"


def link_findings(site: Inspected, missing_files: set[str]) -> Iterator[Finding]:
    """Each stands at the URL that the links name, since that is what their owner can mend."""
    chains = {url: chain for url in site.linked if (chain := _redirect_chain(url, site.outcomes))}
    faulty = {url for url, chain in chains.items() if _is_broken(chain[-1]) or _redirects(chain[0])}
    holders: dict[str, dict[str, Related]] = defaultdict(dict)
    for page, (url, words) in site.links_to(faulty | missing_files):
        holders[url].setdefault(page, Related(page, words))

    slashes = []
    for url, links in sorted(holders.items()):
        related = [links[page] for page in sorted(links)]
        if url in missing_files or _is_broken(chains[url][-1]):
            detail = "no such file" if url in missing_files else _failure(chains[url])
            yield site.finding(Fault.BROKEN_LINK, url, detail, related, sorted(links))
        elif _without_slash(url) == _without_slash(_end_of(chains[url])):
            slashes.append(_redirect(site, url, chains[url], related))
        else:
            yield _redirect(site, url, chains[url], related)
    yield from [_as_one(site, slashes)] if slashes[1:] else slashes


def _without_slash(url: str) -> tuple[str, str]:
    path, _, query = url.partition("?")
    return path.removesuffix("/"), query


def _as_one(site: Inspected, slashes: Sequence[Finding]) -> Finding:
    """They are one habit of a template or an author, and would hide the other redirects."""
    detail = f"one of {len(slashes):,} linked URLs that redirect only to add or drop a last slash"
    ends = (found.related[0] for found in slashes)
    pages = sorted({page for found in slashes for page in found.pages})
    return site.finding(Fault.REDIRECT, slashes[0].url, detail, ends, pages)


def sitemap_findings(site: Inspected) -> Iterator[Finding]:
    """The broken URLs that no page links to, and that a sitemap or a feed names."""
    for url, page in site.skipped.items():
        source = page.referrer
        if not source or url in site.linked or source in site.fetched or source in site.skipped:
            continue
        if _is_broken((chain := _redirect_chain(url, site.outcomes))[-1]):
            yield site.finding(Fault.BROKEN_LINK, url, _failure(chain), [Related(source, "")])


def _redirect_chain(url: str, skipped: Mapping[str, Skipped]) -> list[Skipped]:
    """What came of a URL, and of each that it redirects to, short of a page that is fetched."""
    chain: list[Skipped] = []
    step = skipped.get(url)
    while step and step not in chain:
        chain.append(step)
        step = skipped.get(step.target or "") if _redirects(step) else None
    if step:
        loop = Reason.REDIRECT_LOOP
        return [Skipped(url, "failed", loop.words, code=loop)]
    return chain


def _redirects(page: Skipped) -> bool:
    """A script's route that leads to its own page is stored as a redirect, but is none."""
    return page.code in REDIRECTS and page.target not in (None, page.url.partition("#")[0])


def _is_broken(page: Skipped) -> bool:
    return page.code in FAILURES and page.status not in REFUSALS


def _failure(chain: Sequence[Skipped]) -> str:
    end = chain[-1]
    return f"redirects to {readable(end.url)}: {end.reason}" if chain[1:] else end.reason


def _end_of(chain: Sequence[Skipped]) -> str:
    return [step.target for step in chain if step.target and _redirects(step)][-1]


def _redirect(
    site: Inspected, url: str, chain: Sequence[Skipped], holders: Sequence[Related]
) -> Finding:
    last = _end_of(chain)
    end = site.aliases.get(last, last)
    named = [readable(h.url) + (f" (“{h.text}”)" if h.text else "") for h in holders[:MAX_NAMED]]
    more = f" and {counted(len(holders) - MAX_NAMED, 'other page')}" if holders[MAX_NAMED:] else ""
    detail = f"redirects to {readable(end)}; linked from {', '.join(named)}{more}"
    return site.finding(Fault.REDIRECT, url, detail, [site.titled(end)], [h.url for h in holders])


def unknown_links(site: Inspected) -> set[str]:
    """The targets that the crawl has no word of."""
    return site.linked - site.fetched - site.aliases.keys() - site.outcomes.keys()


def unchecked_notes(site: Inspected, files: Iterable[str]) -> Iterator[str]:
    """`files` are the targets that were sought on the disk."""
    hosts, folder = set(map(host_of, site.fetched)), common_path(sorted(site.fetched))

    def whereabouts(url: str) -> str:
        if not is_web(url):
            return "outside the folder"
        if host_of(url) not in hosts:
            return "on other hosts" + ON_REQUEST
        return ("marked nofollow" if url.startswith(folder) else "outside the crawl") + ON_REQUEST

    asked = map(site.outcomes.__getitem__, site.linked & site.outcomes.keys())
    reasons = Counter(WHY_NOT.get(page.code, page.reason) for page in asked if _is_unchecked(page))
    reasons.update(map(whereabouts, unknown_links(site).difference(files)))
    yield ALWAYS_UNCHECKED
    for reason, count in sorted(reasons.items(), key=lambda item: (-item[1], item[0])):
        yield f"Not checked: {counted(count, 'linked URL')}, {reason}."


def _is_unchecked(page: Skipped) -> bool:
    is_unanswered = page.status in (None, *REFUSALS) and is_web(page.url)
    return is_unanswered and not (_is_broken(page) or page.target)
