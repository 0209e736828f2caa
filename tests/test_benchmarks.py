"""The benchmarks' scorer, on a site of two topics with three pages each."""

from importlib import import_module
from pathlib import Path

import pytest

BEES, HENS = ["b1.html", "b2.html", "b3.html"], ["h1.html", "h2.html", "h3.html"]
GOLD = {file: ["Keeping bees" if file in BEES else "Laying hens"] for file in BEES + HENS}


@pytest.fixture(autouse=True)
def benchmarks_on_path(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")


@pytest.fixture
def score(tmp_path):
    quality, shape = import_module("scoring.quality"), import_module("scoring.shape")
    for file in GOLD:
        (tmp_path / file).write_text(f"<p>This is the <b>text</b> of {file}.</p>")
    return lambda root: {
        "f1": quality.f1(root, GOLD),
        "named": quality.named(root, GOLD),
        "placed": quality.placed(root, GOLD),
        "grounded": quality.grounded(root, tmp_path),
        "faults": shape.faults(root),
    }


def topic(name, files, quoted, children=()):
    quote = {"text": f"This is the text of {quoted}.", "url": f"http://site.test/{quoted}"}
    pages = [{"url": f"http://site.test/{file}"} for file in files]
    return {"name": name, "label": quote, "summary": [quote], "pages": pages, "children": children}


def test_the_authors_own_tree_is_perfect(score):
    children = [topic("Bees", BEES, "b1.html"), topic("Hens", HENS, "h1.html")]
    scores = score(topic("Farm", [], "b2.html", children))
    assert scores == {"f1": 1, "named": 1, "placed": 1, "grounded": 1, "faults": {}}


def test_a_poor_tree_loses_on_every_score(score):
    mixed = topic("Sundries", ["b1.html", "h1.html"], "b1.html")
    quoting_a_stranger = topic("Oddments", ["b2.html", "h2.html"], "h3.html")
    scores = score(topic("Farm", ["b3.html", "h3.html"], "b3.html", [mixed, quoting_a_stranger]))
    # The root is the best match for both topics: all of their pages, and as many others.
    assert scores.pop("faults") == {}
    assert scores == pytest.approx({"f1": 2 / 3, "named": 0, "placed": 4 / 6, "grounded": 4 / 6})


def test_breaches_of_the_shape_limits_are_counted(score):
    children = [topic("Bees", BEES, "b1.html"), topic("bees", ["h1.html"], "h1.html")]
    scores = score(topic("Farm", HENS, "b2.html", children))
    assert scores["faults"] == {
        "pages listed twice": 1,
        "siblings share a name": 1,
        "topic of one page": 1,
    }
