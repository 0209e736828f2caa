"""What every tree must keep to, checked without the product's help."""

import re
from functools import cache
from html.parser import HTMLParser


def check_pages(tree, urls):
    """Each page stands once, in the tree or among the unplaced, and the counts add up."""
    placed = [page.url for topic in tree.root.walk() for page in topic.pages]
    assert sorted(placed + [page.url for page in tree.unplaced]) == sorted(urls)
    ids = [topic.id for topic in tree.root.walk()]
    assert len(set(ids)) == len(ids)
    for topic in tree.root.walk():
        sizes = [child.size for child in topic.children]
        assert topic.size == len(topic.pages) + sum(sizes)


def check_shape(root):
    topics = list(root.walk())
    assert max(len(topic.children) for topic in topics) <= 12
    assert max(len(topic.pages) for topic in topics) <= 30
    assert depth(root) <= 6
    # A small site may have a dozen topics, whatever its size.
    assert len(topics) <= max(12, root.size // 4)
    assert all(topic.size > 1 for topic in topics[1:])
    assert all(child.size < topic.size for topic in topics for child in topic.children)


def depth(topic):
    return max((1 + depth(child) for child in topic.children), default=0)


def check_names(root):
    for topic in root.walk():
        assert 0 < len(topic.name) <= 60
        assert len(topic.name.split()) <= 8
        family = [member.name.casefold() for member in (topic, *topic.children)]
        assert len(set(family)) == len(family), family


def check_quotations(root, markup):
    """Every quotation is on a page of its topic, word for word. `markup` is by URL."""
    for topic in root.walk():
        urls = {page.url for below in topic.walk() for page in below.pages}
        for quote in (topic.label, *topic.summary, *nodes(topic.outline)):
            assert quote.url in urls
            assert quote.text
            assert squeezed(quote.text) in visible(markup[quote.url]), quote
        assert all(len(quote.text) <= 400 for quote in (topic.label, *topic.summary))


def nodes(outline):
    return [outline, *(n for child in outline.children for n in nodes(child))] if outline else []


def squeezed(text):
    return re.sub(r"\s+", "", text)


@cache
def visible(markup):
    """A page's text and then its alt texts, without white space."""
    pieces, alts, parser = [], [], HTMLParser()
    parser.handle_data = pieces.append
    parser.handle_starttag = lambda tag, attributes: alts.append(dict(attributes).get("alt", ""))
    parser.feed(markup)
    parser.close()
    return squeezed("".join(pieces + alts))
