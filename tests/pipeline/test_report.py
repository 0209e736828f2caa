"""What goes into a report: its scope, its history, and the parts that are kept between runs."""

import gzip
import json
import random
import shutil
from base64 import b64decode

import lxml.html
import pytest
from orchard import THEMES, Orchard
from sites import article, themed

import hiersum
from hiersum.export import render
from hiersum.jobs.export import publication_for
from hiersum.report import texts as report_texts
from hiersum.report.records import fair_share
from hiersum.store.report import keep_parts
from hiersum.workspace.folder import claim_workspace, open_workspace

PEAR_NEWS, PLUM_NEWS = "The pears were picked on Monday.", "The plums were bottled on Friday."


def with_link(theme, number, target):
    return article(theme, number, after=f'<p>Read <a href="{target}">the leaflet</a> as well.</p>')


def opened(html):
    """A report's data, and the text that it searches by URL."""
    document = lxml.html.fromstring(html)
    data, texts = (document.get_element_by_id(id).text for id in ("data", "texts"))
    shards = (json.loads(gzip.decompress(b64decode(line))) for line in texts.split())
    return json.loads(data), {url: text for shard in shards for url, text in shard.items()}


def published(orchard):
    return opened((orchard.workspace / "report.html").read_text("utf-8"))


def exported(orchard, **options):
    with open_workspace(orchard.workspace) as workspace:
        return opened(render(publication_for(workspace, "html", **options), "html"))


def broken_links(data):
    findings = data["audit"]["findings"]
    return [f["url"].rpartition("/")[2] for f in findings if f["code"] == "broken_link"]


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Two pages are edited and all of one topic is removed; then a run finds nothing new."""
    site = themed({**THEMES, "quince": 8})
    site |= {f"{theme}-1.html": with_link(theme, 1, f"{theme}.pdf") for theme in ("pear", "plum")}
    orchard = Orchard(tmp_path_factory.mktemp("changed"), site)
    orchard.append("pear-2.html", PEAR_NEWS)
    orchard.append("plum-2.html", PLUM_NEWS)
    orchard.remove(f"quince-{number}.html" for number in range(8))
    orchard.run()
    orchard.run()
    return orchard


def test_a_quiet_run_keeps_the_changes_the_text_and_the_audit(changed):
    data, texts = published(changed)
    assert [(run["id"], bool(run["changes"])) for run in data["runs"]] == [
        (3, False),
        (2, True),
        (1, False),
    ]
    assert PEAR_NEWS in texts[f"{changed.base}pear-2.html"]
    assert len(texts) == sum(THEMES.values())
    assert sorted(broken_links(data)) == ["pear.pdf", "plum.pdf"]


def test_the_pages_of_a_topic_that_is_gone_count_for_its_parent(changed):
    counts = published(changed)[0]["runs"][1]["changes"]["counts"]
    assert counts[changed.tree.root.id] == {"removed": 8}


def test_a_topics_report_tells_of_that_topic_alone(changed):
    data, texts = exported(changed, topic=changed.topic_of("pear").id)
    assert "picked on Monday" in json.dumps(data["runs"])
    assert broken_links(data) == ["pear.pdf"]
    assert len(texts) == THEMES["pear"]
    assert not any(name in json.dumps([data, texts]) for name in ("plum-", "plum.", "quince-"))


def test_a_cut_tree_takes_in_the_changes_and_findings_below_it(changed):
    data, _ = exported(changed, depth=0)
    root = changed.tree.root.id
    assert data["runs"][1]["changes"]["counts"] == {root: {"edited": 2, "removed": 8}}
    assert data["audit"]["counts"].keys() == {"", root}


def test_an_earlier_run_has_its_own_text_and_history(changed):
    data, texts = exported(changed, run=1)
    assert [run["id"] for run in data["runs"]] == [1]
    assert f"{changed.base}quince-0.html" in texts


def test_the_latest_report_is_exported_without_reading_the_site(changed, monkeypatch):
    monkeypatch.delattr("hiersum.pipeline.stored.PageReader")
    assert exported(changed) == published(changed)


def test_a_store_without_the_parts_gives_the_same_report(changed):
    with claim_workspace([], changed.workspace, {}) as workspace:
        keep_parts(workspace.store, {}, "")
    assert exported(changed) == published(changed)
    changed.run()
    assert len(published(changed)[1]) == sum(THEMES.values())


def test_a_page_past_its_share_keeps_its_heading_opening_and_terms(changed, monkeypatch):
    monkeypatch.setattr(report_texts, "MAX_BYTES", 400 * sum(THEMES.values()))
    monkeypatch.setattr(report_texts, "MIN_FOR_OPENING", 100)
    (data, texts), (_, whole) = exported(changed, depth=0), published(changed)
    assert data["searched"]["abridged"] == len(texts)
    assert max(map(len, texts.values())) <= 400
    heading, opening, *_, terms = texts[url := f"{changed.base}pear-2.html"].split("\n")
    assert whole[url].startswith(f"{heading}\n{opening}\n")
    assert "monday" in terms.split()


def test_a_long_audit_is_cut_and_keeps_its_counts(changed, monkeypatch):
    monkeypatch.setattr("hiersum.report.scope.MAX_FINDINGS", 1)
    monkeypatch.setattr("hiersum.report.scope.MAX_RELATED", 0)
    audit = exported(changed, depth=0)[0]["audit"]
    [listed] = (found for found in audit["findings"] if found["code"] == "broken_link")
    assert (listed["related"], listed["unlisted"]) == ([], 1)
    assert audit["counts"][changed.tree.root.id]["broken_link"] == 2


def test_an_omitted_page_is_named_nowhere_and_a_failed_run_is_told(tmp_path):
    site = themed(THEMES) | {"secret.html": with_link("pear", 20, "lost.pdf")}
    orchard = Orchard(tmp_path, site)
    orchard.append("secret.html", PEAR_NEWS)
    orchard.run()
    assert "secret" in json.dumps(published(orchard)[0]["runs"])
    orchard.write({"secret-copy.html": site["pear-1.html"]})
    orchard.configure(omit=["secret*"])
    hiersum.run(orchard.workspace)
    before = published(orchard)
    assert "secret" not in json.dumps(before)
    assert before[0]["omitted"] == 1

    shutil.rmtree(orchard.folder)
    for job, cause in (hiersum.run, "is missing"), (hiersum.crawl, "No pages were found"):
        with pytest.raises(hiersum.HiersumError, match=cause) as error:
            job(orchard.workspace)
        data, texts = published(orchard)
        assert [run["failure"] for run in data["runs"][:2]] == [str(error.value), None]
        assert (data["tree"], texts) == (before[0]["tree"], before[1])
        orchard.folder.mkdir(exist_ok=True)


def test_an_update_packs_only_the_shard_of_the_edited_page(tmp_path, monkeypatch):
    monkeypatch.setattr(report_texts, "PAGES_PER_SHARD", 1)
    monkeypatch.setattr("hiersum.pipeline.plan.is_due_in_full", lambda *_: False)
    orchard, packed, lines_of = Orchard(tmp_path), [], report_texts.lines_of
    monkeypatch.setattr(
        report_texts, "lines_of", lambda p, a: packed.append(p.url) or lines_of(p, a)
    )
    orchard.append("pear-2.html", PEAR_NEWS)
    orchard.run()
    assert packed == [f"{orchard.base}pear-2.html"]
    assert PEAR_NEWS in published(orchard)[1][packed[0]]


def test_a_fair_share_is_the_largest_that_fits():
    chance = random.Random(1)
    for _ in range(200):
        sizes = [chance.randint(0, 50) for _ in range(chance.randint(1, 8))]
        budget = chance.randint(0, 200)
        fitting = [n for n in range(max(sizes) + 1) if sum(min(n, s) for s in sizes) <= budget]
        assert fair_share(sizes, budget) == fitting[-1]
