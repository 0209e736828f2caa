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


@pytest.fixture(scope="module")
def omitted_later(tmp_path_factory):
    """The pages were omitted after the only run. One has a copy, and four are a topic."""
    site = shutil.copytree(EXAMPLE / "hens", tmp_path_factory.mktemp("later") / "site")
    (site / "secret").mkdir()
    for n, buyer in enumerate(["butcher", "baker", "grocer", "farrier"]):
        text = f"<p>We mean to sell the flock to the {buyer} in a secret auction, as lot {n}."
        (site / f"secret/{n}.html").write_text(f"<title>Secret auction {n}</title>{text * 3}")
    text = "<p>Hens need perches and nest boxes, or we sell the flock in secret."
    (site / "secret.html").write_text(f"<title>Secret perches for hens</title>{text * 3}")
    shutil.copy(site / "perches.html", site / "secret-copy.html")
    hiersum.run(site, out := site.with_name("out"))
    settings = out / "hiersum.toml"
    settings.write_text('omit = ["secret*"]\n' + settings.read_text())
    with open_workspace(out) as opened:
        yield opened


@pytest.mark.parametrize("format", sorted(FORMATS))
def test_an_earlier_run_is_exported_without_the_pages_that_are_omitted_today(omitted_later, format):
    publication = publication_for(omitted_later, format, run=1, full=format == "json")
    text = render(publication, format)
    for page in publication.tree.unplaced if format == "json" else ():
        text = text.replace(page.url, "", 1)
    assert "perches.html" in text and "secret" not in text.lower() and "sell the flock" not in text
