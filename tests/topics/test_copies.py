"""Near-duplicates stay listed, but make no topics and do not fill summaries."""

import pytest
from sites import SITE, article, paths, summarize, themed

ORIGINALS = themed({"pear": 5, "plum": 5, "hazel": 5})


def reprint(markup, mark):
    return markup.replace("</body>", f"<p>Printed {mark}</p></body>")


@pytest.fixture(scope="module", params=["print views", "versions"])
def copies(request):
    """The path of each near-duplicate's original, and the root of the tree."""
    if request.param == "print views":
        original = {f"print/{path}": path for path in ORIGINALS}
    else:
        original = {f"older-versions/v{number}.html": "pear-0.html" for number in range(8)}
    site = ORIGINALS | {path: reprint(ORIGINALS[of], path[-6]) for path, of in original.items()}
    return original, summarize(site).root


def test_a_near_duplicate_stands_beside_its_original(copies):
    original, root = copies
    home = {page.url: topic.id for topic in root.walk() for page in topic.pages}
    assert {path: home[SITE + path] for path in original} == {
        path: home[SITE + of] for path, of in original.items()
    }


def test_near_duplicates_make_no_topic(copies):
    original, root = copies
    found = [sorted(paths(topic) - original.keys()) for topic in root.walk()]
    assert sorted(found) == sorted(sorted(paths(t)) for t in summarize(ORIGINALS).root.walk())


def test_summaries_quote_the_originals_and_no_sentence_twice(copies):
    _, root = copies
    for topic in root.walk():
        assert {q.url.removeprefix(SITE) for q in (topic.label, *topic.summary)} <= ORIGINALS.keys()
        assert len({quote.text for quote in topic.summary}) == len(topic.summary) > 1


def test_versions_of_a_page_on_a_subject_of_its_own_make_no_topic():
    licence = {f"licence-{n}": reprint(article("licence", 0), n) for n in "abcdef"}
    root = summarize(themed({"pear": 30, "plum": 30, "hazel": 30}) | licence).root
    assert licence.keys() <= paths(root)
    assert not [topic for topic in root.walk() if paths(topic) <= licence.keys()]
