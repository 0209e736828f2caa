import shutil

import pytest
from support import EXAMPLE

import hiersum
from hiersum.export import FORMATS, render
from hiersum.jobs.export import publication_for
from hiersum.workspace.folder import open_workspace


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """The omitted page has a copy, and another page's text links to it."""
    site = shutil.copytree(EXAMPLE / "hens", tmp_path_factory.mktemp("omission") / "site")
    (site / "secret.html").write_text("<title>Plan</title><p>We mean to sell the flock in May.")
    page = site / "perches.html"
    link = '<p>Every keeper should read <a href="secret.html">the plan</a> before May.</p></main>'
    page.write_text(page.read_text().replace("</main>", link))
    shutil.copy(page, site / "secret-copy.html")
    hiersum.run(site, site.with_name("out"), omit=["secret*"])
    with open_workspace(site.with_name("out")) as opened:
        yield opened


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"json"}))
def test_no_export_but_the_tree_names_an_omitted_page(workspace, format):
    text = render(publication_for(workspace, format), format)
    assert "perches.html" in text and "secret" not in text and "sell the flock" not in text
