"""A parsed page among its siblings: its main text, title and kind.

`learn_rules` finds what a site's pages have in common, and `extract` reads one page by those rules.
The rest settle what only the extracted pages together can tell.
"""

from hiersum.read.content.content import extract
from hiersum.read.content.documents import first_chapters, repeats, titled_by_links
from hiersum.read.content.kinds import page_kinds
from hiersum.read.content.leads import sentences_in
from hiersum.read.content.rules import SiteRules, learn_rules
from hiersum.read.content.titles import cut_to_name, name_in
from hiersum.read.content.units import TopTerms

__all__ = [
    "SiteRules", "TopTerms", "cut_to_name", "extract", "first_chapters", "learn_rules", "name_in",
    "page_kinds", "repeats", "sentences_in", "titled_by_links",
]  # fmt: skip
