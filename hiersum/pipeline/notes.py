"""What a run says about itself, where its result would otherwise surprise."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set

from hiersum.model.crawl import Skipped
from hiersum.model.reasons import READING_FAULTS, Reason
from hiersum.model.tree import Unplaced
from hiersum.model.wording import counted
from hiersum.pipeline.plan import Plan
from hiersum.pipeline.site import Site
from hiersum.pipeline.stages import READING
from hiersum.store.content import rendered_urls, skipped_pages
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord

REREAD = (
    "The pages were read in a new way, and the topics were kept; --fresh would group and name "
    "them by all that is now known, such as the site's own categories."
)


def passing_notes(store: Store, run: RunRecord, plan: Plan, site: Site) -> Iterator[str]:
    """On what is new to us, and not to the site."""
    if not plan.before:
        return
    last = plan.before.run
    yield from _gained_documents(skipped_pages(store, last.crawl), site)
    yield from _gained_scripts(rendered_urls(store, last.crawl), rendered_urls(store, run.crawl))
    if plan.keeps_shape and plan.before.snapshot.reading != READING.key(run.settings):
        yield REREAD


def _gained_documents(skipped_before: Iterable[Skipped], site: Site) -> Iterator[str]:
    passed_over = {p.url for p in skipped_before if p.code in (Reason.NOT_A_PAGE, Reason.DOCUMENT)}
    present = [*site.by_url, *(page.url for page in site.unplaced)]
    if gained := passed_over.intersection(url.partition("#")[0] for url in present):
        yield (
            f"New only because earlier runs did not read such files: "
            f"{counted(len(gained), 'document')}; --no-documents leaves them out."
        )


def _gained_scripts(drawn_before: Set[str], drawn: Set[str]) -> Iterator[str]:
    if drawn and not drawn_before:
        yield (
            f"A browser drew {counted(len(drawn), 'page')}, which earlier runs read without their "
            "scripts, so some may be new only to hiersum."
        )


def unread_files(unplaced: Iterable[Unplaced]) -> Iterator[str]:
    faults = READING_FAULTS - {Reason.NO_TEXT}
    if reasons := Counter(page.reason for page in unplaced if page.code in faults):
        counts = "; ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        yield f"Files that could not be read: {counts}. 'hiersum pages' with --skipped lists them."
