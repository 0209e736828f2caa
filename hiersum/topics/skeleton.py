"""The topics that are given before any are found: languages, sections, documents and categories."""

from collections.abc import Iterator, Sequence, Set

from hiersum.model.content import Content, main_language
from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.categories import Category
from hiersum.topics.chapters import documents
from hiersum.topics.corpus import Corpus
from hiersum.topics.filing import file_pages
from hiersum.topics.headings import heading_of, is_archive_url, is_subject
from hiersum.topics.limits import GIANT_SHARE
from hiersum.topics.sections import sections
from hiersum.topics.translations import translated_languages


def skeleton(corpus: Corpus, affinity: Affinity) -> Group:
    pages = corpus.pages
    translated = translated_languages(pages)
    root = _branch([page for page in pages if page.language not in translated], corpus, affinity)
    if translated and root.size <= GIANT_SHARE * len(pages):
        root.language = main_language(pages)
        root = Group(children=[root])
    for language in translated:
        root.children.append(
            _branch([p for p in pages if p.language == language], corpus, affinity)
        )
        root.children[-1].language = language
    return root


def _branch(pages: Sequence[Content], corpus: Corpus, affinity: Affinity) -> Group:
    """The chapters of a document go where its first one does."""
    books = {group.anchors[0]: group for group in documents(pages)}
    later = {url for first, group in books.items() for url in group.urls if url != first}
    root = sections([page for page in pages if page.url not in later], corpus, affinity)
    categories = [*corpus.categories, *_loose_hubs(root, corpus)]
    file_pages(root, categories, affinity)
    _seat_hubs(root, {category.url for category in categories})
    home = root.homes()
    for first, group in books.items():
        home[first].remove(first)
        home[first].children.append(group)
    if not root.own and [child.origin for child in root.children] == ["document"]:
        return root.children[0]
    return root


def _loose_hubs(root: Group, corpus: Corpus) -> Iterator[Category]:
    """A hub that heads no section may still say what belongs together, as a category does.

    One whose pages mostly stand elsewhere is an index.
    """
    for group in root.walk():
        loose = set(group.pages)
        for hub in (page for page in map(corpus.page, group.pages) if page.kind == "hub"):
            members = loose.intersection(hub.listed) - {hub.url}
            heading = heading_of(hub, corpus.graph)
            is_taken = hub.url in corpus.category_heads or hub.url == corpus.graph.home
            is_index = len(members) < sum(url in corpus.urls for url in hub.listed) / 2
            if is_subject(heading) and not (is_taken or is_index or is_archive_url(hub.url)):
                yield Category(heading, hub.url, is_tag=False, pages=members)


def _seat_hubs(root: Group, heads: Set[str | None]) -> None:
    """Put each category's hub at the head of its largest topic, which goes to the hub's section."""
    home = root.homes()
    loose = {url for url, group in home.items() if url in heads and group.url != url}
    topics = [(c, g) for g in root.walk() for c in g.children if c.origin == "category"]
    for group, parent in sorted(topics, key=lambda pair: -pair[0].size):
        if group.url in loose:
            loose.remove(group.url)
            (section := home[group.url]).remove(group.url)
            group.anchors = [group.url]
            if section.origin == "section" and section is not root and parent.origin != "category":
                parent.children.remove(group)
                section.children.append(group)
        elif group.url in home:
            group.url = None
