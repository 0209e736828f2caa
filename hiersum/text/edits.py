"""What is new in a page's main text."""

from dataclasses import dataclass
from itertools import islice

from hiersum.model.units import Sentence
from hiersum.text.parse import Parse
from hiersum.text.sentences import MAX_QUOTE, sentences, split_sentences
from hiersum.text.template import Template, length

MAX_NEWS = 12
REWRITE_SHARE = 0.8


@dataclass(frozen=True)
class Edit:
    news: tuple[Sentence, ...]
    """The first of the sentences that the page did not have before."""
    is_rewrite: bool


def edit_between(old: Parse | None, new: Parse, template: Template) -> Edit | None:
    """None if the main text is the same. All of a page that is new counts as edited in."""
    before, after = old.main_blocks(template) if old else [], new.main_blocks(template)
    old_texts, new_texts = [block.text for block in before], [block.text for block in after]
    if old_texts == new_texts:
        return None
    dropped = set(old_texts).difference(new_texts)
    said = {sentence for text in dropped for sentence in split_sentences(text, new.language)}
    kept = set(old_texts)
    changed = [block for block in after if block.text not in kept]
    prose = [block for block in changed if block.is_prose] or changed
    found = sentences((block.text for block in prose), new.url, new.language)
    news = (s for s in found if s.text not in said and len(s.text) <= MAX_QUOTE)
    lost = length(block for block in before if block.text in dropped)
    is_rewrite = lost > REWRITE_SHARE * length(before) and not said.intersection(
        sentence for block in changed for sentence in split_sentences(block.text, new.language)
    )
    return Edit(tuple(islice(news, MAX_NEWS)), is_rewrite)
