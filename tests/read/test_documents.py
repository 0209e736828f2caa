"""One suite that every reader of documents passes, and then what is particular to each."""

import random
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from documents import (
    MAKERS,
    URL,
    body,
    docx_of,
    epub_of,
    hebrew_line,
    line,
    lines,
    odt_of,
    pdf_of,
    read,
    word_paragraph,
    zipped,
)

from hiersum.model.content import Crumb, Metadata
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.pipeline.reading import read_documents
from hiersum.read import formats as readers
from hiersum.read.formats import package, pdf
from hiersum.read.formats.isolation import ReaderProcess
from hiersum.read.formats.pdf.direction import Letter, in_reading_order

WORDS = "bridge river school market garden mill quay street budget park tram zoo".split()  # noqa: SIM905
SHORT = [
    ("Bridges", ["The café by the bridge & the <old> mill will close.", "Work starts in May."]),
    ("Schools", ["Two schools will share a kitchen."]),
]
every_format = pytest.mark.parametrize("suffix", MAKERS)


def prose(seed, words=90):
    return f"The {' and the '.join(random.Random(seed).choices(WORDS, k=words // 3))} stay."


def long_chapters(seed=""):
    names = ["Roads & Paths", "Notes", "Notes", *(f"Ward of the {word}" for word in WORDS)]
    return [(name, [prose(f"{seed}{n}.{m}") for m in range(7)]) for n, name in enumerate(names)]


def texts(suffix, content):
    return [block.text for page in read(suffix, content) for block in page.blocks]


def reason(suffix, content):
    with pytest.raises(NoPageError) as caught:
        read(suffix, content)
    return caught.value.reason


def test_every_reader_of_documents_is_in_this_suite():
    assert {each.suffixes[0] for each in readers.READERS if each.is_document} == set(MAKERS)


@every_format
def test_a_short_document_is_one_page_with_its_text_in_order(suffix):
    (page,) = read(suffix, MAKERS[suffix]("Town plan", SHORT))
    assert page.url == URL + suffix
    assert page.media_type == readers.type_of(page.url, "application/octet-stream")
    assert [b.text for b in page.blocks] == [t for head, rest in SHORT for t in (head, *rest)]
    assert not page.keys and not page.has_boilerplate


@every_format
@pytest.mark.parametrize(
    "stated, title",
    [
        ("Town plan", "Town plan"),
        ("Microsoft Word - final2.doc", "Bridges"),
        ("Untitled document", "Bridges"),
    ],
)
def test_the_title_is_the_documents_own_or_its_first_heading(suffix, stated, title):
    (page,) = read(suffix, MAKERS[suffix](stated, SHORT))
    assert page.title == title
    assert [block.text for block in page.blocks if block.level] == ["Bridges", "Schools"]


@every_format
def test_a_long_document_has_a_page_for_each_chapter(suffix):
    chapters = long_chapters()
    pages = read(suffix, MAKERS[suffix]("Town plan", chapters))
    assert [(p.title, [b.text for b in p.blocks[1:]]) for p in pages] == chapters
    slugs = (
        ["page=1", "page=2", "page=3"] if suffix == ".pdf" else ["roads-paths", "notes", "notes-2"]
    )
    assert [page.url for page in pages[:3]] == [f"{URL}{suffix}#{slug}" for slug in slugs]
    assert {page.breadcrumbs for page in pages} == {(Crumb(URL + suffix, "Town plan"),)}
    assert pages[0].links == tuple(page.url for page in pages[1:])


@every_format
def test_an_empty_document_has_no_text(suffix):
    assert texts(suffix, MAKERS[suffix]("Town plan", [("", [])])) == []


@pytest.mark.parametrize("suffix", [each for each in MAKERS if each != ".md"])
def test_a_file_that_is_cut_off_or_of_another_format_is_damaged(suffix):
    content = MAKERS[suffix]("Town plan", SHORT)
    for broken in (content[: len(content) * 2 // 3], b"", b"<html>Not found", zipped({"a": "b"})):
        assert reason(suffix, broken) == Reason.DAMAGED


@every_format
def test_a_file_with_wrong_bytes_is_read_or_has_a_reason(suffix):
    content, dice = MAKERS[suffix]("Town plan", SHORT), random.Random(suffix)
    for _ in range(25):
        changed = bytearray(content)
        for place in dice.sample(range(len(content)), 3):
            changed[place] = dice.randrange(256)
        try:
            assert all(text.strip() for text in texts(suffix, bytes(changed)))
        except NoPageError as error:
            assert error.reason != Reason.UNREADABLE, error


def test_a_pdf_that_is_served_as_html_is_read_as_a_pdf():
    (page,) = readers.read(Body("", "http://town.test/get", MAKERS[".pdf"]("", SHORT), "text/html"))
    assert (page.title, page.media_type) == ("Bridges", "application/pdf")


@every_format
def test_a_preparse_tells_copies_from_other_files(suffix):
    one, other = (MAKERS[suffix]("", chapters) for chapters in (SHORT, SHORT[1:]))
    files = body(suffix, one), body(suffix, one, f"{URL}2"), body(suffix, other)
    hashes = [readers.preparse(file).text_hash for file in files]
    assert hashes[0] == hashes[1] != hashes[2]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
LOCKED = {
    ".pdf": pdf_of([[line("Secret", 50, 50)]], trailer=LOCK),
    ".docx": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    ".odt": odt_of("", manifest="<manifest:encryption-data/>"),
    ".epub": epub_of(
        ["x"],
        others={"META-INF/encryption.xml": '<e><CipherReference URI="b/text/c%200.xhtml"/></e>'},
    ),
}


@pytest.mark.parametrize("suffix", LOCKED)
def test_a_file_with_a_password_is_encrypted(suffix):
    assert reason(suffix, LOCKED[suffix]) == Reason.ENCRYPTED


def test_pictures_of_pages_are_scanned_even_with_a_stamp():
    picture = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q\n"
    assert (
        reason(".pdf", pdf_of([[picture], [picture, line("Scanned at 9:30", 9, 9)]])) == "scanned"
    )
    assert texts(".pdf", pdf_of([[picture], [line(prose(1, 20), 50, 50)]])) == [prose(1, 20)]


@pytest.mark.parametrize(
    "module, limit, suffix, words",
    [(pdf, "MAX_PAGES", ".pdf", "pages"), (package, "MAX_UNPACKED_BYTES", ".docx", "unpacked")],
)
def test_a_file_past_a_limit_says_which(monkeypatch, module, limit, suffix, words):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(NoPageError, match=words) as caught:
        readers.reader_by_name(f"a{suffix}").module.document(
            body(suffix, MAKERS[suffix]("", SHORT))
        )
    assert caught.value.reason == Reason.TOO_LARGE


def test_a_crash_or_a_hang_costs_one_file_and_leaves_no_process(tmp_path, monkeypatch):
    (tmp_path / "moody.py").write_text(
        "import os, re\n"
        "def document(body):\n"
        "    print('noise')\n"
        "    if body.content == b'crash': os.kill(os.getpid(), 9)\n"
        "    if body.content == b'hang': re.match('(a+)+b', 'a' * 99)\n"
        "    return body.content\n"
    )
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    process = ReaderProcess()

    def ask(content, seconds=60):
        return process.read("moody", Body("", URL, content, ""), seconds)

    with pytest.raises(NoPageError, match="its reader crashed"):
        ask(b"crash")
    with pytest.raises(NoPageError, match="not read within"):
        ask(b"hang", 0.1)
    with ThreadPoolExecutor(4) as threads:
        files = [b"%d" % number for number in range(20)]
        assert list(threads.map(ask, files)) == files
    child = process.process.pid
    process.stop()
    assert not psutil.pid_exists(child)


# PDF


@pytest.mark.parametrize("drawn", ["by column", "by row", "shuffled"])
def test_two_columns_are_read_in_turn_and_paragraphs_run_on_across_them_and_across_pages(drawn):
    paragraphs = [prose(number, 100) for number in range(6)]
    rows = [
        (12 * (number == 0), row)
        for text in paragraphs
        for number, row in enumerate(textwrap.wrap(text, 46))
    ]
    pages = []
    for number, start in enumerate(range(0, len(rows), 24), 1):
        placed = [
            (90 + 12 * (n % 12), 50 + 250 * (n // 12) + indent, row)
            for n, (indent, row) in enumerate(rows[start : start + 24])
        ]
        if drawn != "by column":
            placed.sort() if drawn == "by row" else random.Random(1).shuffle(placed)
        margins = [line("Town plan 2030", 50, 30), line(f"Page {number} of 9", 280, 810)]
        pages.append(margins + [line(row, x, y) for y, x, row in placed])
    pages[0].append(line("A title that runs across both of the columns", 120, 65, 16))
    (page,) = read(".pdf", pdf_of(pages))
    assert [block.text for block in page.blocks] == [page.title, *paragraphs]
    assert page.title.startswith("A title")
    starts = [f"page={1 + number // 24}" for number, (indent, _) in enumerate(rows) if indent]
    assert [block.anchor for block in page.blocks[1:]] == starts


def test_a_hyphen_at_the_end_of_a_line_stays_only_where_the_word_has_one():
    rows = [
        "A well-known plan for the town and its river is a docu-",
        "ment that the council has made for all of the well-",
        "known streets, with the help and advice of the Anglo-",
        "Saxon society, and it will cover the years of pre-",
        "and post-war building.",
    ]
    (text,) = texts(".pdf", pdf_of([lines(rows, 50, 100)]))
    for words in ("a document that", "the well-known streets", "Anglo-Saxon", "pre- and post"):
        assert words in text


def test_a_page_in_hebrew_is_read_from_the_right():
    full, short, bracketed = "הגשר החדש ייפתח לתנועה בחודש הבא וגם", "השוק ייסגר.", "בשנה הבאה"
    drawn = [
        full[::-1],
        f"({bracketed[::-1]}) Town Hall {'ליד'[::-1]} 1,200 {'עוד'[::-1]}",
        short[::-1],
        full[::-1],
        short[::-1],
    ]
    page = [hebrew_line(text, 500, 100 + 12 * n) for n, text in enumerate(drawn)]
    assert texts(".pdf", pdf_of([page])) == [
        f"{full} עוד 1,200 ליד Town Hall ({bracketed}) {short}",
        f"{full} {short}",
    ]


@pytest.mark.parametrize(
    ("glyphs", "expected"),
    [
        (["م", "لا", "س"], "سلام"),
        (["م", "لا"[::-1], "س"], "سلام"),
        (["ا", "ضً", "ي", "أ"], "أيضًا"),
        ([*"They say ", *"שלום עולם"[::-1], *", I hear."], "They say שלום עולם, I hear."),
    ],
    ids=["ligature", "ligature backwards", "vowel sign", "quotation"],
)
def test_letters_are_ordered_by_where_they_stand(glyphs, expected):
    letters = [Letter(text, n, n, n + 1) for n, glyph in enumerate(glyphs) for text in glyph]
    assert "".join(letter.text for letter in in_reading_order(letters, False)) == expected


def test_a_paragraph_runs_on_past_a_footnote():
    rows = textwrap.wrap(prose(1), 90)
    first = [*lines(rows[:3], 50, 700), line("1 As the survey found.", 50, 780, 8)]
    found = texts(".pdf", pdf_of([first, lines(rows[3:], 50, 60)]))
    assert found == [prose(1), "1 As the survey found."]


def test_lists_code_tables_and_links_in_a_pdf():
    page = [
        *lines(textwrap.wrap(prose(1), 90), 50, 100),
        *lines(["• Paths", "2. Roads"], 50, 200),
        line("if wet:", 50, 250, font="C"),
        line("stay()", 74, 262, font="C"),
        *(line(text, x, 300) for text, x in (("North", 50), ("12", 200), ("14", 300))),
        line("Map", 50, 342),
    ]
    link = "<</Subtype/Link/Rect[45 495 90 512]/A<</S/URI/URI(../map.html)>>>>"
    (parse,) = read(".pdf", pdf_of([page], annotations=link))
    assert [(b.kind, b.marker, b.code or b.text) for b in parse.blocks[1:-1]] == [
        ("item", "-", "Paths"),
        ("item", "2.", "Roads"),
        ("code", "", "if wet:\n    stay()"),
        ("cell", "", "North 12 14"),
    ]
    assert (parse.links, parse.link_texts) == (("http://town.test/map.html",), ("Map",))


def test_bookmarks_make_chapters_and_those_on_one_page_are_one():
    pages = [lines(textwrap.wrap(prose(number), 90), 50, 100) for number in range(10)]
    pages[2] += [line("Chapter 1", 50, 40, 14), line("ROADS", 50, 70, 20)]
    pages[2] += [line("Paths", 50, 300), line("They are few.", 50, 330)]
    pages[2].sort(key=lambda drawing: -int(drawing.split()[5]))
    marks = [("Roads", 3), ("Paths", 3), ("Not printed", 7)]
    assert [
        (p.url.partition("#")[2], p.title) for p in read(".pdf", pdf_of(pages, "Plan", marks))
    ] == [
        ("page=1", "Plan"),
        ("page=3", "Chapter 1. ROADS"),
        ("page=7", "Not printed"),
    ]


# The other formats


def test_word_files_give_what_a_reader_of_them_sees():
    item = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    markup = (
        word_paragraph("Roads 3", "Contents")
        + word_paragraph("Roads", "Own")
        + "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Set in bold</w:t></w:r></w:p>"
        + "<w:p><w:r><w:t>See </w:t></w:r><w:del><w:r><w:t>not </w:t></w:r></w:del>"
        + "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        + '<w:hyperlink r:id="map"><w:r><w:t>the map</w:t></w:r></w:hyperlink></w:p>'
        + word_paragraph("Paths", properties=item)
        + f"<w:tbl><w:tr><w:tc>{word_paragraph('North')}</w:tc></w:tr></w:tbl>"
    )
    (page,) = read(".docx", docx_of(markup))
    assert [(block.kind, block.text) for block in page.blocks] == [
        ("heading", "Roads"),
        ("heading", "Set in bold"),
        ("paragraph", "See the map"),
        ("item", "Paths"),
        ("cell", "North"),
    ]
    assert page.links == ("http://town.test/map.html",)


def test_an_odt_files_notes_follow_its_text_and_comments_are_left_out():
    markup = (
        "<text:p>Roads<text:s/>are<text:note><text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>Mostly.</text:p></text:note-body></text:note> wide."
        "<office:annotation><text:p>Are they?</text:p></office:annotation></text:p>"
    )
    assert texts(".odt", odt_of(markup)) == ["Roads are[1] wide.", "Mostly."]


def test_a_books_contents_give_the_headings_and_levels_that_its_files_lack():
    inner = '<ol><li><a href="text/c%201.xhtml">Paths</a></li></ol>'
    contents = f'<li><a href="text/c%200.xhtml#top">Roads</a>{inner}</li>'
    sections = ['<p><a id="top"/>See <a href="c%201.xhtml">paths</a>.</p>', "<h1>Paths</h1>"]
    (page,) = read(".epub", epub_of(sections, contents=contents))
    assert [(b.level, b.text) for b in page.blocks] == [
        (1, "Roads"),
        (0, "See paths."),
        (2, "Paths"),
    ]
    assert page.links == ()


POST = """# Roads {#roads}

{% include notice.html %}

Some **new** [paths](paths.md) use `{% raw %}`.

[map]: /map.html
See the [map].
"""
YAML = "---\nTitle: 'Roads: a plan'\ndate: 2024-03-05 10:00\ntags: [roads, town plan]\n---\n"
TOML = '+++\ntitle = "Roads: a plan"\ndate = 2024-03-05\ntags = ["roads", "town plan"]\n+++\n'
NOT_QUITE_YAML = "---\ntitle: Roads: a plan\ndate: 2024-03-05\ntags: roads, town plan\n---\n"


@pytest.mark.parametrize("front", [YAML, TOML, NOT_QUITE_YAML])
@pytest.mark.parametrize("encoding, ending", [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_markdown_is_parsed_with_its_front_matter(front, encoding, ending):
    content = (front + POST).replace("\n", ending).encode(encoding)
    (page,) = read(".md", content)
    assert page.title == "Roads: a plan"
    tags = (Crumb("", "roads"), Crumb("", "town plan"))
    assert page.metadata == Metadata(published="2024-03-05", categories=tags)
    assert [b.text for b in page.blocks] == [
        "Roads",
        "Some new paths use {% raw %}.",
        "See the map.",
    ]
    links = ("http://town.test/files/paths.md", "http://town.test/map.html")
    assert page.links == readers.preparse(body(".md", content)).links == links


def test_a_stray_nul_costs_markdown_nothing_but_a_binary_file_is_refused():
    assert texts(".md", b"Roads are wide.\0") == ["Roads are wide."]
    assert reason(".md", bytes(range(256))) == Reason.DAMAGED


def test_text_between_two_rules_is_no_front_matter():
    assert texts(".md", b"---\nRoads are wide.\n\n---\nSo are paths.") == [
        "Roads are wide.",
        "So are paths.",
    ]


# Documents in their site


def html(name, markup):
    return Body("", f"http://town.test/{name}", markup.encode(), "text/html")


def test_a_document_with_no_title_takes_the_words_of_a_link_that_names_it():
    links = '<a href="files/plan.pdf">{}</a> <a href="files/other.pdf">Download (PDF, 2 MB)</a>'
    pages = [html("", "<title>Town</title><p>We have a " + links.format("Flood plan"))]
    for number, name in enumerate(("plan", "other")):
        content = pdf_of([[line(prose(number, 20), 50, 50)]], "untitled")
        pages.append(body(".pdf", content, f"http://town.test/files/{name}"))
    assert [page.title for page in read_documents(pages).pages[1:]] == ["other.pdf", "Flood plan"]


def varied_chapters(seed):
    """With enough different words that two texts share no runs of them."""
    dice = random.Random(seed)

    def sentence():
        return "The " + " and the ".join(a + dice.choice(WORDS) for a in dice.choices(WORDS, k=24))

    return [(f"On the {word}", [f"{sentence()}." for _ in range(5)]) for word in WORDS]


@pytest.mark.parametrize("per_page", [1, 12])
def test_a_document_that_repeats_the_site_or_another_edition_is_a_copy(per_page):
    same, new = varied_chapters(1), varied_chapters(2)
    markup = [f"<h1>{head}</h1><p>{'<p>'.join(rest)}" for head, rest in same]
    pages = [html(f"{n}.html", "".join(markup[n : n + per_page])) for n in range(0, 12, per_page)]
    pages.append(html("", '<p>We have a <a href="files/new.pdf">new plan</a> for the town.'))
    files = [
        body(suffix, MAKERS[suffix]("Plan", chapters), f"http://town.test/files/{name}")
        for name, suffix, chapters in [
            ("same", ".pdf", same),
            ("new", ".pdf", new),
            ("new", ".odt", new),
        ]
    ]
    site = read_documents(pages + files)
    chapters = {f"http://town.test/files/new.pdf#page={number}" for number in range(1, 13)}
    assert set(site.by_url) == {page.url for page in pages} | chapters
    assert [page.code for page in site.unplaced] == [Reason.COPY] * 24
    assert site.by_url["http://town.test/"].links == ("http://town.test/files/new.pdf#page=1",)
