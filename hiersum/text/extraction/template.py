"""What a site repeats from page to page, and what is left of a page without it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hiersum.model.content import Block, length
from hiersum.text.readers.parse import Survey

MIN_PAGES, MIN_SHARE, NEARLY_ALL = 3, 0.1, 0.8
MIN_LEFT = 0.1
MIN_PAGES_APART = 10


class Template(Struct, frozen=True):
    repeated: frozenset[int] = frozenset()
    """The keys of the blocks that stand on a tenth of the pages."""
    everywhere: frozenset[int] = frozenset()
    """Of those, the ones that stand on nearly all."""

    def __or__(self, other: "Template") -> "Template":
        return Template(self.repeated | other.repeated, self.everywhere | other.everywhere)

    def strip(self, blocks: Sequence[Block]) -> list[Block]:
        """A page's own blocks. It never loses its only text."""
        own = [block for block in blocks if not block.aside]
        uncommon = [block for block in own if block.key not in self.everywhere]
        distinct = [block for block in uncommon if block.key not in self.repeated]
        # On a small site, the versions of one page repeat each other as a template would.
        if distinct and length(distinct) >= MIN_LEFT * length(uncommon):
            return distinct
        return uncommon or own or list(blocks)


def find_template(pages: Sequence[Iterable[int]]) -> Template:
    """The template of one site, from the block keys of each of its pages."""
    counts: Counter[int] = Counter()
    for keys in pages:
        counts.update(keys)
    least = 2 if len(pages) == 2 else max(MIN_PAGES, MIN_SHARE * len(pages))
    repeated = frozenset(key for key, count in counts.items() if count >= least)
    everywhere = frozenset(key for key in repeated if counts[key] > NEARLY_ALL * len(pages))
    return Template(repeated, everywhere)


def template_of(pages: Sequence[Survey]) -> Template:
    """A host's template, with those of the parts that look different, as its blog may."""
    template = find_template([page.keys for page in pages])
    while len(pages := [page for page in pages if stands_apart(page, template)]) >= MIN_PAGES_APART:
        if not (repeated := find_template([page.keys for page in pages]).repeated):
            break
        template |= Template(repeated)
    return template


def stands_apart(page: Survey, template: Template) -> bool:
    """Whether the page has menus and the like, but none that its siblings share."""
    return page.has_boilerplate and page.keys.isdisjoint(template.repeated)
