"""The audit of a site that was really crawled, and of a folder."""

import csv
import json

import pytest
from sites import FRAMES, article, page, save
from support import command
from web import Reply, Site, moved, robots

import hiersum
from hiersum.jobs.audit import audit_workspace


def link(path, words="a link"):
    return f'<p>See <a href="{path}">{words}</a> for the rest of this story.</p>'


def good(theme, number=0, after="", description=None, **parts):
    described = f'<meta name="description" content="{description or f"On {theme} {number}."}">'
    markup = article(theme, number, after=after, **parts)
    return markup.replace("<title>", described + "<title>")


LONG = "".join(f"<p>{frame.format(*'abcde')} Number {n}.</p>" for n in range(9) for frame in FRAMES)
PAGES = {
    "/pear": good("pear", after=link("/l%C3%A4ngst", "gone") + link("/old", "an old name")),
    "/plum": good("plum", after=link("/längst", "=lost") + link("/price.pdf", "the prices")),
    "/fig": good("fig", after=link("/detour", "a detour") + link("/box.zip") + link("/ok.zip")),
    "/lime": good("lime", after=link("/private/") + link("/members") + link("http://a.invalid/")),
    "/yam": good("yam", after='<a href="/terms" rel="nofollow">Terms</a>'),
    "/kiwi": good("kiwi"),
    "/kiwi-copy": good("kiwi"),
    "/date": good("date", after=LONG),
    "/date-print": good("date", after=LONG + "<p>Printed today.</p>"),
    "/stub": page("Stub", "Coming soon to an orchard near you."),
    "/untitled": good("nut").replace("<title>", "<!--").replace("</title>", "-->"),
    "/twin-1": good("oak", title="Trees", description="Same."),
    "/twin-2": good("elm", title="Trees", description="Same.").replace(
        "<title>", '<link rel="canonical" href="/twin-2"><title>'
    ),
    "/archive": '<meta name="robots" content="noindex">' + page("Old", after=link("/deep")),
}
UNLISTED = {"/deep": good("yew"), "/lonely": good("ash", after=link("/lonely"))}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    pages = PAGES | UNLISTED | {"/": good("home", after="".join(map(link, PAGES)))}
    with Site({path: Reply(markup.encode()) for path, markup in pages.items()}) as site:
        listed = "".join(f"<url><loc>{site.url}{p}</loc></url>" for p in ("lonely", "stale"))
        site.routes |= {
            "/old": moved("/older", 301),
            "/older": moved("/kiwi", 301),
            "/detour": moved("/nowhere"),
            "/members": Reply(status=403),
            "/ok.zip": Reply(b"PK", headers={"Content-Type": "application/zip"}),
            "/robots.txt": robots(
                f"User-agent: *\nDisallow: /private/\nSitemap: {site.url}map.xml"
            ),
            "/map.xml": Reply(f"<urlset>{listed}</urlset>".encode()),
        }
        hiersum.run(site.url, folder, delay=0)
    text = command("audit", folder, "--format", "json").stdout
    return folder, site.url[:-1], json.loads(text.replace(site.url, "/"))


def found(audit, code):
    chosen = (finding for finding in audit["findings"] if finding["code"] == code)
    return {f["url"]: [(page["url"], page["text"]) for page in f["related"]] for f in chosen}


def test_a_broken_link_names_every_page_that_holds_it(crawled):
    assert found(crawled[2], "broken_link") == {
        "/l%C3%A4ngst": [("/pear", "gone"), ("/plum", "=lost")],
        "/price.pdf": [("/plum", "the prices")],
        "/box.zip": [("/fig", "a link")],
        "/detour": [("/fig", "a detour")],
        "/stale": [("/map.xml", "")],
    }


def test_a_redirect_names_its_end_and_the_link_to_mend(crawled):
    details = {finding["url"]: finding["detail"] for finding in crawled[2]["findings"]}
    assert [(url, end) for url, [(end, _)] in found(crawled[2], "redirect").items()] == [
        ("/old", "/kiwi")
    ]
    assert details["/old"] == "redirects to /kiwi; linked from /pear (“an old name”)"
    assert details["/detour"] == "redirects to /nowhere: HTTP 404"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("duplicate", {"/kiwi-copy": ["/kiwi"]}),
        ("near_duplicate", {"/date-print": ["/date"]}),
        ("orphan", {"/lonely": []}),
        ("thin", {"/stub": []}),
        ("missing_title", {"/untitled": []}),
        ("repeated_title", {"/twin-1": ["/twin-2"]}),
        ("missing_description", {"/stub": []}),
        ("repeated_description", {"/twin-1": ["/twin-2"]}),
    ],
)
def test_each_fault_of_a_page_is_found_there_alone(crawled, code, expected):
    pages = {url: [other for other, _ in rest] for url, rest in found(crawled[2], code).items()}
    assert pages == expected


def test_findings_stand_by_topic_and_what_is_unchecked_is_said(crawled):
    folder, root, audit = crawled
    topics = list(hiersum.load(folder).root.walk())
    homes = {page.url.removeprefix(root): topic.id for topic in topics for page in topic.pages}
    placed = {finding["url"]: finding["topic_id"] for finding in audit["findings"]}
    assert (placed["/price.pdf"], placed["/stub"]) == (homes["/plum"], homes["/stub"])
    ids = [finding["topic_id"] for finding in audit["findings"]]
    assert ids == sorted(ids, key=[*(topic.id for topic in topics), None].index)
    assert audit["notes"][1:] == [
        "Not checked: 1 linked URL, HTTP 403.",
        "Not checked: 1 linked URL, forbidden by robots.txt.",
        "Not checked: 1 linked URL, marked nofollow; 'hiersum audit --external' checks them.",
        "Not checked: 1 linked URL, on other hosts; 'hiersum audit --external' checks them.",
    ]


def test_people_are_shown_urls_as_they_read_them(crawled):
    folder, root, _ = crawled
    text = command("audit", folder).stdout.replace(root, "")
    assert "    /längst  HTTP 404\n      on /pear  “gone”\n      on /plum  “=lost”\n" in text
    assert "Found 5 broken links, 1 redirect, 1 duplicate, 1 near-duplicate, 1 orphan" in text
    sheet = command("audit", folder, "--format", "csv")
    rows = [row for row in csv.DictReader(sheet.stdout[1:].splitlines()) if "längst" in row["url"]]
    assert [row["related_text"] for row in rows] == ["gone", "'=lost"]
    assert "other hosts" in sheet.stderr


def test_the_inventory_has_the_facts_of_each_page(crawled):
    folder, root, _ = crawled
    text = command("export", folder, "--format", "inventory").stdout.replace(root, "")
    rows = {row["url"]: row for row in csv.DictReader(text[1:].splitlines())}
    assert rows.keys() == {"/", *PAGES, *UNLISTED} - {"/kiwi-copy", "/archive"}
    facts = "kind", "description", "language", "media_type", "click_depth", "links_in", "links_out"
    assert [rows["/kiwi"][name] for name in facts] == [
        *("content", "On kiwi 0.", "en", "text/html", "1", "2", "0")
    ]
    facts = "status", "raw_title", "first_heading", "canonical", "findings"
    assert [rows["/twin-2"][name] for name in facts] == [
        *("200", "Trees | Field Notes", "Trees", "/twin-2", "repeated_title repeated_description")
    ]
    assert rows["/pear"]["findings"] == "broken_link redirect"
    assert (rows["/lonely"]["click_depth"], rows["/lonely"]["links_in"]) == ("", "0")
    assert {url: row["duplicates"] for url, row in rows.items() if row["duplicates"]} == {
        "/kiwi": "/kiwi-copy",
        "/date": "/date-print",
        "/date-print": "/date",
    }


@pytest.mark.parametrize("is_root", [True, False])
def test_a_folders_links_are_checked_against_its_files(tmp_path, is_root):
    there = ["pear.html", "pear", "a b.zip", "sub/", ".well-known/key"]
    rooted = ["/pear.html", "/lost.html"] if is_root else ["/docs/pear.html", "/about.html"]
    links = "".join(map(link, [*there, *rooted, "gone.html", "sub/gone.pdf", "x" * 300]))
    files = {"index.html": good("home", after=links), "pear.html": good("pear")}
    files |= {"sub/index.html": good("plum"), "a b.zip": "", ".well-known/key": ""}
    hiersum.run(site := save(files, tmp_path / "site"), tmp_path / "workspace")
    audit, _ = audit_workspace(tmp_path / "workspace")
    assert {finding.url.removeprefix(site.as_uri()) for finding in audit.findings} == {
        *("/gone.html", "/sub/gone.pdf", "/" + "x" * 300, *["file:///lost.html"] * is_root)
    }
    assert ("Not checked: 2 linked URLs, outside the folder." in audit.notes) != is_root
