import gzip
import random

import pytest
from hiersum.crawler.sitemap_formats import SitemapEntry, read_sitemap

from hiersum.model.reasons import NoPageError
from hiersum.urls import normal

SITE = "https://a.test/"
PEARS, PLUMS = SITE + "p?a=1&b=2", SITE + "pl%C3%BCms"
NOON = "2030-05-01T12:00:00Z"

SITEMAP = """<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:i="urn:image">
  <url><i:image><i:loc>https://a.test/p.png</i:loc></i:image>
    <loc> https://a.test/p?a=1&amp;b=2 </loc><lastmod>2030-05-01T14:00+02:00</lastmod></url>
  <url><loc>https://a.test/plüms</loc><lastmod>soon</lastmod></url>
</urlset>"""
RSS = """<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>Fruit&nbsp;& veg\x0b</title>
  <link>https://a.test/</link><image><url>https://a.test/logo.png</url></image>
  <item><atom:link rel="replies" href="/talk"/><link><![CDATA[https://a.test/p?a=1&b=2]]></link>
    <pubDate>Wed, 01 May 2030 08:00:00 -0400</pubDate></item>
  <item><guid>https://a.test/plüms</guid></item>
  <item><guid isPermaLink="false">17</guid></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/"><link href="/"/>
  <entry><link rel="edit" href="edit"/><link href="p?a=1&amp;b=2"/>
    <published>2029-01-01T00:00:00Z</published><updated>2030-05-01T12:00:00.25Z</updated></entry>
  <entry><link rel="alternate" href="plüms"/></entry>
</feed>"""
RDF = """<r:RDF xmlns:r="urn:rdf" xmlns="http://purl.org/rss/1.0/" xmlns:dc="urn:dc">
  <item><link>https://a.test/p?a=1&b=2</link><dc:date>2030-05-01T12:00:00Z</dc:date></item>
  <item><link>https://a.test/pl&#252;ms</link></item>
</r:RDF>"""
FORMATS = {"sitemap": SITEMAP, "rss": RSS, "atom": ATOM, "rdf": RDF}


def read(content):
    return read_sitemap(SITE + "maps/1", content)


@pytest.mark.parametrize("text", FORMATS.values(), ids=FORMATS)
def test_each_format_gives_its_pages_and_dates_however_it_was_saved(text):
    windows = f"\n{text}".replace("\n", "\r\n").encode("utf-8-sig")
    for content in (text.encode(), windows, text.encode("utf-16"), gzip.compress(windows)):
        assert read(content) == [SitemapEntry(PEARS, NOON), SitemapEntry(PLUMS)]


def test_a_feed_may_declare_its_encoding():
    content = f'<?xml version="1.0" encoding="ISO-8859-1"?>{ATOM}'.encode("latin-1")
    assert read(content)[1] == SitemapEntry(PLUMS)


def test_an_index_and_a_plain_list():
    index = b"<sitemapindex><sitemap><loc>2.xml</loc></sitemap></sitemapindex>"
    assert read(index) == [SitemapEntry(SITE + "maps/2.xml", is_sitemap=True)]
    assert read(f"# Ours\n\n {PEARS}\r\nHTTPS://A.test/plüms".encode()) == [
        *map(SitemapEntry, (PEARS, PLUMS))
    ]


def test_no_entity_is_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("sesame")
    entities = f'<!DOCTYPE urlset [<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b "sesame">]>'
    (entry,) = read(f"{entities}<urlset><url><loc>/&a;&b;</loc></url></urlset>".encode())
    assert "sesame" not in entry.url


def test_a_damaged_sitemap_gives_sound_entries_or_a_reason():
    chance, found, refused = random.Random(1), 0, 0
    for _ in range(1500):
        content = bytearray(chance.choice(list(FORMATS.values())).encode())
        content = bytearray(gzip.compress(content, mtime=0)) if chance.random() < 0.1 else content
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(20)] = chance.choice(
                [b"<", b"&", b"\0", b"\xff", b"9"]
            )
        try:
            entries = read(bytes(content))
        except NoPageError:
            refused += 1
            continue
        assert all(normal(entry.url) == entry.url and len(entry.date) <= 20 for entry in entries)
        found += len(entries)
    assert found > 1500 and refused > 50
