"""Sentences, and whether one can be quoted alone."""

import re
from collections.abc import Iterable, Iterator

from hiersum.language.boundaries import split_sentences as split_sentences
from hiersum.language.languages import ENGLISH_STOP_WORDS
from hiersum.language.terms import UNSPACED, terms
from hiersum.model.units import Sentence

MIN_WORDS = 6
"""Words that make a statement. Fewer, and "Thanks for reading." is quoted."""
MAX_QUOTE = 400
"""Characters of a quotation. More, and lists run together into one; fewer, and legal prose goes."""
FOOTNOTE_MARK = re.compile(r"\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]")
FULL_STOP = re.compile(r"""(?<!\.\.)[.!。！।؟]["'”’»)）」]*$""")
CODE_SIGNS = re.compile(r"[{}<>=|\\_*#$@/\[\]\d]")
IDEOGRAPH = re.compile(f"[{UNSPACED}]")
# Openings that lean on the sentence before, in the languages that we could check.
DANGLING = re.compile(
    r"""\W*(?:(?:
    this|these|that|those|it|its|they|their|he|she|his|her|such|here|however|but|and|or|so|also
    |thus|then|therefore|hence|otherwise|instead|similarly|likewise|furthermore|moreover|finally
    |additionally|alternatively|besides|nevertheless|again|now|next|both|another|note|see|let|yet
    |(?:none|all|each|some|most|many|one|any)\ of\ (?:these|those|them)|recall|below|above
    |for\ (?:example|instance|more|this|that)|in\ (?:addition|particular|this|that|other|contrast)
    |the\ (?:following|above|same|latter|former|other|second|third)|as\ (?:a\ result|above|such)
    |dies|diese[rsnm]?|außerdem|jedoch|daher|dabei|aber
    |ceci|cela|ce|cet|cette|ces|ils?|elles?|mais|cependant|ainsi
    |est[aeo]s?|ess[ae]s?|isso|isto|el[ae]s?|ell[ao]s?|mas|pero|porém|además|além|sin\ embargo
    )\b|[こそあ][のれこう]|しかし|また|ただし|さらに|つまり|すなわち|したがって|なお|たとえば|例えば|以下|一方
    |なぜなら|そして|ところが|最後に|次に|同様に
    |这|這|那|它|但是|因此|此外|然而|例如)""",
    re.IGNORECASE | re.VERBOSE,
)


def stands_alone(text: str) -> bool:
    return len(text) <= MAX_QUOTE and reads_as_prose(text)


def reads_as_prose(text: str) -> bool:
    """Whether this is whole sentences that need nothing before them."""
    text = FOOTNOTE_MARK.sub("", text) if "[" in text else text
    words = text.count(" ") + 1 + (0 if text.isascii() else len(IDEOGRAPH.findall(text)) // 2)
    return (
        words >= MIN_WORDS
        and FULL_STOP.search(text[-8:]) is not None
        and not DANGLING.match(text)
        and text.partition(" ")[0] not in ENGLISH_STOP_WORDS  # In lower case, it goes on from code.
        and (text[0].isalnum() or text[0] in "\"'“«„「¿¡")
        and len(CODE_SIGNS.findall(text)) <= len(text) / 8
    )


def sentences(paragraphs: Iterable[str], url: str, language: str) -> Iterator[Sentence]:
    """The sentences of one page, in reading order."""
    texts = (text for paragraph in paragraphs for text in split_sentences(paragraph, language))
    for position, text in enumerate(texts):
        yield Sentence(text, url, tuple(terms(text, language)), position, stands_alone(text))
