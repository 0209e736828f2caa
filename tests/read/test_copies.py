"""A document is dropped as a copy only if it says nothing that the site does not."""

import pytest
from sites import SITE, article, body, save

import hiersum
from hiersum.pipeline.reading import read_documents

CLAUSE = "Tenants who keep geese must fence the pond before the first of March."
PARAGRAPHS = [text for n in range(4) for text in article("pear", n, words=400).split("<p>")[1:3]]
TEXT = "\n\n".join(PARAGRAPHS).replace("</p>", "")
PAGE = "<html lang=en><h1>Rules</h1><p>" + "<p>".join(PARAGRAPHS)


@pytest.mark.parametrize(("own", "stays"), [("", False), (CLAUSE, True)])
def test_one_clause_of_its_own_keeps_a_document(own, stays):
    document = body(f"{TEXT}\n\n{own}", "terms.txt", "text/plain")
    site = read_documents([body(PAGE, "rules.html"), document])
    assert (SITE + "terms.txt" in site.by_url) == stays


def test_a_file_beside_a_page_of_its_name_is_judged_by_its_text(tmp_path):
    files = {"rules.html": PAGE, "rules.md": TEXT, "roses.html": article("rose", 1)}
    tree = hiersum.run(save(files | {"roses.md": CLAUSE}, tmp_path / "in"), tmp_path / "out")
    urls = [page.url for topic in tree.root.walk() for page in topic.pages]
    assert {url.rpartition("/")[2] for url in urls} == {"rules.html", "roses.html", "roses.md"}
