"""The default method: one tree over every page, from links and words together."""

from collections.abc import Sequence

from hiersum.model.content import Content, main_language
from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.sections import GIANT_SHARE, sections
from hiersum.topics.translations import translated_languages


def skeleton(pages: Sequence[Content], affinity: Affinity) -> Group:
    """The topics that are given before any are found: languages, and the site's own sections."""
    translated = translated_languages(pages)
    root = sections([page for page in pages if page.language not in translated], affinity)
    if translated and root.size <= GIANT_SHARE * len(pages):
        root.language = main_language(pages)
        root = Group(children=[root])
    for language in translated:
        branch = sections([page for page in pages if page.language == language], affinity)
        branch.language = language
        root.children.append(branch)
    return root
