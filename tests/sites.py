"""Made-up sites, as mappings from a path to its markup, and the product's reading of them."""

import random

import hiersum
from hiersum.model.crawl import Body
from hiersum.pipeline.reading import read_documents
from hiersum.read import formats as readers

SITE = "https://example.org/"
NAME = "Field Notes"
FRAMES = (
    "The {} of a {} is {} for every {} with some {}.",
    "Every {} has a {}, and its {} is the {} of the {}.",
    "A {} with no {} will have more {} than the {} or the {}.",
    "Most {} is in the {}, between a {} and the {} of its {}.",
)


def coin(chance):
    """A word of no language, with no ending that a stemmer would take off."""
    syllables = (chance.choice("bdfgklmnprtvz") + chance.choice("aiou") for _ in range(3))
    return "".join(syllables) + chance.choice("kpxz")


def vocabulary(theme, size):
    """The words of one theme. Its name is the first."""
    chance = random.Random(theme)
    return [theme, *(coin(chance) for _ in range(size))]


def page(title, *paragraphs, before="", after="", language="en"):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        f"<title>{title} | {NAME}</title><body>{before}<h1>{title}</h1>{text}{after}</body></html>"
    )


def article(theme, number, frames=FRAMES, title=None, words=24, **parts):
    """A page in a theme's words, always the same for the same number."""
    chance, known = random.Random(f"{theme} {number}"), vocabulary(theme, words)
    sentences = [chance.choice(frames).format(*chance.sample(known, 5)) for _ in range(6)]
    paragraphs = (" ".join(sentences[start : start + 2]) for start in (0, 2, 4))
    return page(title or f"{theme.title()} {coin(chance)}", *paragraphs, **parts)


def themed(sizes, path="{theme}-{number}.html", **parts):
    """So many articles on each theme, with no links."""
    return {
        path.format(theme=theme, number=number): article(theme, number, **parts)
        for theme, size in sizes.items()
        for number in range(size)
    }


def links(paths):
    return "".join(f'<li><a href="/{path}">{path}</a></li>' for path in paths)


def documents(site):
    return [hiersum.Document(SITE + path, markup) for path, markup in site.items()]


def summarize(site, **settings):
    return hiersum.summarize(documents(site), **settings)


def body(markup, path="page.html", content_type="text/html; charset=utf-8"):
    url = path if "://" in path else SITE + path
    content = markup if isinstance(markup, bytes) else markup.encode()
    return Body(url, url, content, content_type)


def parse(body):
    return readers.read(body)[0]


def read(site):
    return read_documents(body(markup, path) for path, markup in site.items())


def save(site, folder):
    for path, markup in site.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(markup, "utf-8")
    return folder


def paths(topic, base=SITE):
    """The pages in and below a topic."""
    return {page.url.removeprefix(base) for below in topic.walk() for page in below.pages}


def branches(topic, base=SITE):
    return {frozenset(paths(child, base)) for child in topic.children}


def starting(site, *prefixes):
    """The site's paths, sorted into sets by how they start."""
    return {frozenset(path for path in site if path.startswith(prefix)) for prefix in prefixes}
