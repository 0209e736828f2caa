"""Main text, grouping, names and search may not fall below the figures that they once reached."""

import tomllib
from collections import Counter
from pathlib import Path
from statistics import mean

import lxml.html
import pytest
from support import EXAMPLE

import hiersum
from hiersum.jobs.pages import list_pages

FLOORS = {
    "example": {"text": 0.99, "grouping": 1, "names": 1, "search": 1},
    "example, blind": {"text": 0.99, "grouping": 1, "names": 1, "search": 1},
    "diary": {"text": 0.99, "grouping": 1, "names": 1, "search": 0.8},
    "verein": {"text": 0.99, "grouping": 1, "names": 0.33, "search": 1},
}
"""Raise a figure when the product does better. To lower one, say why in the commit."""
EXAMPLE_NAMES = {
    "beekeeping": ["bee", "hive", "honey"],
    "bread": ["bread", "dough", "loaf", "baking"],
    "hens": ["hen", "egg"],
    "vegetables": ["vegetable", "soil", "crop", "plant", "garden"],
}
EXAMPLE_QUESTIONS = {
    "where do chickens sleep": "Perches and nest boxes",
    "sourdugh starter": "Sourdough starter",
    "varroa": "Varroa",
    "rotting kitchen waste into plant food": "Compost",
}
POST = """<!doctype html><html lang="{language}"><meta charset="utf-8">
<title>{title} | {name}</title>
<div class="top"><a href="0.html">{name}</a></div><div class="a"><h1>{title}</h1><p>{text}</p></div>
<div class="b"><p>{aside}</p></div><div class="c">© {name}</div>"""


def written(name, folder):
    """Each page's file, text and fitting names; and the site's questions."""
    site = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
    posts = [(*post, t["names"]) for t in site["topics"] for post in t["pages"].items()]
    pages = {}
    for number, (title, text, names) in enumerate(sorted(posts)):
        file = folder / f"{number}.html"
        file.write_text(POST.format(title=title, text=text, **site), "utf-8")
        pages[file.as_uri()] = f"{title} {text}", tuple(names)
    return pages, site["questions"]


def example(folder, is_blind):
    pages = {}
    for number, source in enumerate(sorted(EXAMPLE.rglob("*.html"))):
        markup, file = lxml.html.parse(source).getroot(), folder / source.relative_to(EXAMPLE)
        if is_blind:
            if source.name == "index.html":
                continue
            for part in markup.xpath("//nav"):
                part.drop_tree()
            file = folder / f"{number}.html"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(lxml.html.tostring(markup))
        if names := EXAMPLE_NAMES.get(source.parent.name):
            pages[file.as_uri()] = markup.find(".//main").text_content(), tuple(names)
    return pages, EXAMPLE_QUESTIONS


def f1(found, wanted):
    found, wanted = Counter(found), Counter(wanted)
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


@pytest.mark.parametrize("name", FLOORS)
def test_quality_holds(name, tmp_path):
    (site := tmp_path / "site").mkdir()
    pages, questions = example(site, "blind" in name) if "example" in name else written(name, site)
    tree = hiersum.run(site, workspace := tmp_path / "workspace")
    texts = {page["url"]: page["text"] for page in list_pages(workspace)}
    topics = [(t.name, [p.url for each in t.walk() for p in each.pages]) for t in tree.root.walk()]

    def best_match(names):
        wanted = [url for url in pages if pages[url][1] == names]
        score, name = max((f1(urls, wanted), name) for name, urls in topics)
        return score, any(word in name.lower() for word in names)

    def reciprocal_rank(question, title):
        hits = enumerate(hiersum.search(workspace, question), 1)
        return next((1 / rank for rank, hit in hits if title.lower() in hit.title.lower()), 0)

    matches = [best_match(names) for names in {names for _, names in pages.values()}]
    figures = {
        "text": mean(f1(texts[url].split(), text.split()) for url, (text, _) in pages.items()),
        "grouping": mean(score for score, _ in matches),
        "names": mean(is_named for _, is_named in matches),
        "search": mean(reciprocal_rank(*pair) for pair in questions.items()),
    }
    assert {what: n for what, n in figures.items() if n < FLOORS[name][what]} == {}
