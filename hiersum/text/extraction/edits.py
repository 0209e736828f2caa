"""What is new in a page's main text."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import islice

from hiersum.model.content import Block
from hiersum.model.units import Sentence
from hiersum.text.extraction.template import Template
from hiersum.text.language.sentences import MAX_QUOTE, sentences, split_sentences
from hiersum.text.language.terms import terms
from hiersum.text.readers.parse import Parse

MAX_NEWS = 12
SAME_SUBJECT = 0.25


@dataclass(frozen=True)
class Edit:
    news: tuple[Sentence, ...]
    """The first of the sentences that the page did not have before."""
    is_rewrite: bool
    """Whether so few of its terms remain that it may be about something else."""
    dropped: frozenset[int]
    """The hashes of the sentences that it no longer has."""


def edit_between(
    old: Parse | None, new: Parse, template: Template, site: Container[str] = ()
) -> Edit | None:
    """None if the main text is the same. All of a page that is new counts as edited in."""
    before, after = own_blocks(old, template, site) if old else [], own_blocks(new, template, site)
    old_texts, new_texts = [block.text for block in before], [block.text for block in after]
    if old and old_texts == new_texts:
        return None
    dropped = set(old_texts).difference(new_texts)
    said = {sentence for text in dropped for sentence in split_sentences(text, new.language)}
    kept = set(old_texts)
    changed = [block for block in after if block.text not in kept]
    prose = [block for block in changed if block.is_prose] or changed
    found = sentences((block.text for block in prose), new.url, new.language)
    news = (s for s in found if s.text not in said and len(s.text) <= MAX_QUOTE)
    was, now = (set(terms(" ".join(texts), new.language)) for texts in (old_texts, new_texts))
    is_rewrite = len(was & now) < SAME_SUBJECT * min(len(was), len(now))
    return Edit(tuple(islice(news, MAX_NEWS)), is_rewrite, frozenset(map(hash, said)))


def own_blocks(page: Parse, template: Template, site: Container[str]) -> list[Block]:
    """Bare links to the site's pages, such as "previous" and "next", are a menu in all but name."""
    return [
        block
        for block in template.strip(page.blocks)
        if not (block.linked and block.links and all(link in site for link in block.links))
    ]
