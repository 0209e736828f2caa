"""Translations form a branch for each language; other pages group by subject."""

import pytest
from sites import article, branches, paths, summarize, themed

THEMES = {"pear": 6, "plum": 6}
GERMAN = (
    "Der {} und ein {} sind mit dem {} bei einem {} oder {}.",
    "Ein {} hat den {}, aber kein {} ist ohne {} im {}.",
)


def names(root):
    return {child.name: paths(child) for child in root.children}


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("en/{theme}-{number}.html", "de/{theme}-{number}.html"),
        ("{theme}-{number}.html", "de/{theme}-{number}.html"),
        ("{theme}-{number}.html", "{theme}-{number}.de.html"),
        ("{theme}-{number}?lang=en", "{theme}-{number}?lang=de"),
        ("{theme}-{number}", "{theme}-{number}?lang=de"),
    ],
)
def test_translations_are_known_by_their_addresses(english, german):
    originals = themed(THEMES, english)
    translated = themed({"birne": 6, "pflaume": 6}, frames=GERMAN, language="de").values()
    twins = dict(zip(themed(THEMES, german), translated, strict=True))
    root = summarize(originals | twins).root
    assert names(root) == {"English": set(originals), "Deutsch": set(twins)}


def test_translations_are_known_by_hreflang():
    originals = themed(THEMES)
    link = '<link rel="alternate" hreflang="en" href="/{}">'
    twins = {
        f"seite-{n}": article("birne", n, GERMAN, before=link.format(path), language="de")
        for n, path in enumerate(list(originals)[:8])
    }
    root = summarize(originals | twins).root
    assert names(root) == {"English": set(originals), "Deutsch": set(twins)}


@pytest.mark.parametrize("size", [8, 24])
def test_a_half_translated_site_groups_by_subject(size):
    """With many words to a theme, no page is so like another as to pass for its translation."""
    german = {"frames": GERMAN, "language": "de"}
    site = {
        f"{theme}-{n}": article(theme, n, words=100, **(german if n % 3 == 0 else {}))
        for theme in ("pear", "plum", "hazel")
        for n in range(size)
    }
    root = summarize(site).root
    assert not root.pages
    assert all(len({path.partition("-")[0] for path in urls}) == 1 for urls in branches(root))
