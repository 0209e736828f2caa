"""Which pages a topic's words are taken from, and which are not even read."""

from dataclasses import replace

import msgspec
import pytest
from described import PLUMS, described, group
from sites import SITE, read, themed

from hiersum.describe import labels, names
from hiersum.model.content import Block
from hiersum.options import DigestOptions
from hiersum.packing import pack
from hiersum.pipeline.digest import digest_of
from hiersum.read.content.highlights import highlights_of

PEARS, FIGS = themed({"pear": 6}), themed({"fig": 6})


@pytest.fixture(scope="module")
def site():
    return read(PEARS | FIGS | PLUMS)


def groups():
    return [group(PEARS), group(FIGS), group(PLUMS)]


def altered(site, paths, **fields):
    pages = (
        msgspec.structs.replace(page, **fields) if page.url.removeprefix(SITE) in paths else page
        for page in site.pages
    )
    return replace(site, pages=list(pages))


def test_kept_topics_are_taken_over_without_reading_a_page(site):
    first = described(site, groups())
    kept, names = {t.id: t for t in first.walk()}, {t.id: t.name for t in first.walk()}
    unreadable = altered(site, PEARS | FIGS | PLUMS, packed_highlights=b"?", packed_blocks=b"?")
    assert described(unreadable, groups(), names=names, kept=kept) == first

    moved = groups()
    moved[0].url = SITE + "pears/"
    pears = described(unreadable, moved, names=names, kept=kept).children[0]
    assert pears == replace(first.children[0], url=SITE + "pears/")


def test_one_changed_topic_reads_its_own_pages_and_a_sample_of_the_site(site, monkeypatch):
    first = described(site, groups())
    kept = {topic.id: topic for topic in first.walk() if topic is not first.children[0]}
    monkeypatch.setattr(names, "SITE_SAMPLE", 1)
    monkeypatch.setattr(names, "OTHERS_SAMPLE", 1)
    monkeypatch.setattr(labels, "SAMPLE", 1)
    unreadable = altered(site, list(FIGS | PLUMS)[1:], packed_highlights=b"?", packed_blocks=b"?")
    again = described(unreadable, groups(), names={t.id: t.name for t in first.walk()}, kept=kept)
    assert again.children[0].outline == first.children[0].outline
    assert again.children[0].label.url.removeprefix(SITE) in PEARS


def test_a_new_label_avoids_that_of_a_kept_part(site):
    first = described(site, groups())
    kept = {t.id: replace(t, label=first.label) for t in first.children}
    assert described(site, groups(), kept=kept).label != first.label


def test_a_listing_that_is_pinned_in_a_topic_is_not_quoted(site):
    listings = list(PEARS)[1:]
    pears = described(altered(site, listings, kind="listing"), groups()).children[0]
    assert {quote.url for quote in (pears.label, *pears.summary)} == {SITE + "pear-0.html"}


@pytest.mark.parametrize(
    ("media_type", "anchor"), [("application/pdf", "page=12"), ("text/html", msgspec.UNSET)]
)
def test_only_a_quotation_from_a_pdf_has_an_anchor(site, media_type, anchor):
    def paged(page):
        blocks = [Block(block.text, block.kind, anchor=anchor or "intro") for block in page.blocks]
        page = msgspec.structs.replace(page, media_type=media_type, packed_blocks=pack(blocks))
        return msgspec.structs.replace(
            page, packed_highlights=pack(highlights_of(page, blocks, "en"))
        )

    site = replace(site, pages=list(map(paged, site.pages)))
    root, digest = described(site, groups()), digest_of(site.pages[:2], DigestOptions())
    quotes = [root.label, *root.summary, *digest.sentences, *digest.subevents[0].sentences]
    assert {quote.anchor for quote in quotes} == {anchor}
