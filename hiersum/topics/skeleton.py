"""The topics that are given before any are found: languages, sections, documents and categories."""

from collections.abc import Sequence

from hiersum.model.content import Content, main_language
from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.chapters import documents
from hiersum.topics.corpus import Corpus
from hiersum.topics.filing import file_pages
from hiersum.topics.limits import GIANT_SHARE
from hiersum.topics.sections import sections
from hiersum.topics.translations import translated_languages


def skeleton(corpus: Corpus, affinity: Affinity) -> Group:
    pages = corpus.pages
    translated = translated_languages(pages)
    root = branch([page for page in pages if page.language not in translated], corpus, affinity)
    if translated and root.size <= GIANT_SHARE * len(pages):
        root.language = main_language(pages)
        root = Group(children=[root])
    for language in translated:
        root.children.append(branch([p for p in pages if p.language == language], corpus, affinity))
        root.children[-1].language = language
    return root


def branch(pages: Sequence[Content], corpus: Corpus, affinity: Affinity) -> Group:
    """The chapters of a document go where its first one does."""
    books = {group.anchors[0]: group for group in documents(pages)}
    later = {url for first, group in books.items() for url in group.urls if url != first}
    root = sections([page for page in pages if page.url not in later], corpus, affinity)
    file_pages(root, corpus.categories, affinity)
    seat_hubs(root, corpus)
    home = root.homes()
    for first, group in books.items():
        home[first].remove(first)
        home[first].children.append(group)
    if not root.own and [child.origin for child in root.children] == ["document"]:
        return root.children[0]
    return root


def seat_hubs(root: Group, corpus: Corpus) -> None:
    """Move each category's hub to the head of its largest topic, or else to its pages."""
    home = root.homes()
    loose = {url for url in corpus.category_heads if url in home and home[url].url != url}
    topics = [group for group in root.walk() if group.origin == "category"]
    for group in sorted(topics, key=lambda group: -group.size):
        if group.url in loose:
            loose.remove(group.url)
            home[group.url].remove(group.url)
            group.anchors = [group.url]
        elif group.url in home:
            group.url = None
