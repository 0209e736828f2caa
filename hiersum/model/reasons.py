"""Why a URL gave no page, or a page has no place in the tree."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Each value is a code that is stored and exported, so it never changes. Its words may."""

    # The crawl left it out.
    REDIRECT = auto()
    COPY = auto()
    CANONICAL = auto()
    NOINDEX = auto()
    NOT_A_PAGE = auto()
    DOCUMENT = auto()
    EXCLUDED = auto()
    OFF_SITE = auto()
    OUT_OF_SCOPE = auto()
    PRIVATE_ADDRESS = auto()
    ROBOTS = auto()
    TRAP = auto()
    ACTION = auto()
    MAX_PAGES = auto()
    MAX_DEPTH = auto()
    NOT_ASKED = auto()

    # It could not be had.
    HTTP_ERROR = auto()
    SOFT_404 = auto()
    NO_ANSWER = auto()
    REDIRECT_LOOP = auto()
    UNTRUSTED = auto()
    NO_TLS = auto()
    BLANKED = auto()
    NOT_RENDERED = auto()

    # It could not be read.
    NO_TEXT = auto()
    TOO_LARGE = auto()
    UNREADABLE = auto()
    SCANNED = auto()
    ENCRYPTED = auto()
    DAMAGED = auto()

    # It was read, and stands outside the tree.
    LISTING = auto()
    UTILITY = auto()
    OMITTED = auto()
    NO_CLUSTER = auto()

    @property
    def words(self) -> str:
        """What people are told, where there is no more exact detail."""
        return WORDS.get(self, self.replace("_", " "))


READING_FAULTS = frozenset(
    {
        Reason.NO_TEXT,
        Reason.TOO_LARGE,
        Reason.UNREADABLE,
        Reason.SCANNED,
        Reason.ENCRYPTED,
        Reason.DAMAGED,
        Reason.NOT_A_PAGE,
    }
)
WORDS = {
    Reason.COPY: "copy of another page",
    Reason.CANONICAL: "has a canonical page",
    Reason.DOCUMENT: "a document, left out by --no-documents",
    Reason.OFF_SITE: "redirect off the site",
    Reason.OUT_OF_SCOPE: "a document outside the start URL's folder",
    Reason.PRIVATE_ADDRESS: "leads to a private address",
    Reason.ROBOTS: "forbidden by robots.txt",
    Reason.TRAP: "endless series",
    Reason.ACTION: "a link that acts, as by signing out or deleting",
    Reason.MAX_PAGES: "past --max-pages",
    Reason.MAX_DEPTH: "past --max-depth",
    Reason.NOT_ASKED: "not asked for in this quick run",
    Reason.SOFT_404: "not found, though answered with HTTP 200",
    Reason.UNTRUSTED: "certificate not trusted",
    Reason.NO_TLS: "no secure connection",
    Reason.BLANKED: "lost its text, along with other pages",
    Reason.NOT_RENDERED: "the browser could not render it",
    Reason.TOO_LARGE: "larger than 20 MiB",
    Reason.SCANNED: "scanned, with no text to read",
    Reason.DAMAGED: "damaged or cut off",
    Reason.LISTING: "only lists other pages",
    Reason.UTILITY: "a utility page, such as a sign-in or a basket",
    Reason.OMITTED: "omitted in the settings",
    Reason.NO_CLUSTER: "in no cluster",
}


class NoPageError(Exception):
    """One URL gives no page. That never ends a job."""

    def __init__(self, reason: Reason, detail: str | None = None) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail

    def __str__(self) -> str:
        return self.detail or self.reason.words
