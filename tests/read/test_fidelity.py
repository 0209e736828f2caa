"""A document gives what its reader sees: no false number, no hidden text, nothing lost."""

import random
from contextlib import suppress

import pytest
from documents import (
    body,
    docx_of,
    epub_of,
    line,
    lines,
    odt_of,
    pdf_of,
    pptx_of,
    word_paragraph,
)

from hiersum.model.reasons import NoPageError
from hiersum.read.formats import reader_by_name
from hiersum.read.formats.numbering import Count, Level


def blocks(suffix, content):
    return reader_by_name(f"a{suffix}").module.document(body(suffix, content)).blocks


def said(suffix, content):
    return [f"{block.marker} {block.text}".strip() for block in blocks(suffix, content)]


def rtf_of(text):
    fonts = r"{\fonttbl\f0 Arial;\f1\fcharset2 Symbol;\f2\fcharset204 Arial;}"
    return rf"{{\rtf1\ansi{fonts}{{\stylesheet{{\s1 heading 1;}}}}{text}}}".encode("latin-1")


def word_run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


# One sentence in every format.

RUNS = [
    *(("Give 10", ""), ("1", "up"), ("2", "up"), (" cells 5 ", ""), ("m", "symbol")),
    *(("g of CO", ""), ("2", "down"), (" for ", ""), ("42", "struck"), ("29", "")),
    *((" secret", "hidden"), (" euros.", "")),
]


def docx_sentence():
    looks = {
        "up": '<w:rStyle w:val="Up"/>',
        "down": '<w:vertAlign w:val="subscript"/>',
        "symbol": '<w:rFonts w:ascii="Symbol"/>',
        "struck": "<w:dstrike/>",
        "hidden": '<w:rStyle w:val="Draft"/>',
    }
    styles = (
        '<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
        '<w:style w:styleId="Unseen"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Draft"><w:basedOn w:val="Unseen"/></w:style>'
    )
    runs = "".join(word_run(text, looks.get(look, "")) for text, look in RUNS)
    return docx_of(f"<w:p>{runs}</w:p>{word_paragraph('Delete this.', 'Draft')}", styles=styles)


def odt_sentence():
    looks = {
        "up": 'style:text-position="super 58%"',
        "down": 'style:text-position="-33% 58%"',
        "symbol": 'style:font-name="Symbol"',
        "struck": 'style:text-line-through-style="solid"',
        "hidden": 'text:display="none"',
    }
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f"<style:text-properties {look}/></style:style>"
        for name, look in looks.items()
    )
    runs = "".join(f'<text:span text:style-name="{look}">{t}</text:span>' for t, look in RUNS)
    unseen = '<text:section text:display="none"><text:p>Delete this.</text:p></text:section>'
    prompt = "<text:p><text:placeholder>Your name</text:placeholder></text:p>"
    return odt_of(f"<text:p>{runs}</text:p>{unseen}{prompt}", styles=styles)


def pptx_sentence():
    looks = {
        "up": '<a:rPr baseline="30000"/>',
        "down": '<a:rPr baseline="-25000"/>',
        "symbol": '<a:rPr><a:latin typeface="Symbol"/></a:rPr>',
        "struck": '<a:rPr strike="sngStrike"/>',
    }
    shown = [(text, look) for text, look in RUNS if look != "hidden"]
    runs = "".join(f"<a:r>{looks.get(look, '')}<a:t>{text}</a:t></a:r>" for text, look in shown)
    unseen = "<p:txBody><a:p><a:r><a:t>Delete this.</a:t></a:r></a:p></p:txBody>"
    beside = '<p:spPr><a:xfrm><a:off x="-500" y="0"/><a:ext cx="400" cy="9"/></a:xfrm></p:spPr>'
    return pptx_of(
        [
            f"<p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp><p:sp>{beside}{unseen}</p:sp>"
            f'<p:sp><p:nvSpPr><p:cNvPr hidden="1"/></p:nvSpPr>{unseen}</p:sp>'
        ]
    )


def rtf_sentence():
    looks = {"up": "super", "down": "sub", "symbol": "f1", "struck": "strike", "hidden": "v"}
    runs = "".join(rf"{{\{looks.get(look, 'f0')} {text}}}" for text, look in RUNS)
    return rtf_of(runs + r"{\deleted Delete this.}\par")


def epub_sentence():
    sheet = (
        ".high { vertical-align: super } .down { top: 0.33em; vertical-align: baseline }"
        ".gone { text-decoration: line-through } .draft { display: none }"
    )
    names = {"up": "high", "down": "down", "struck": "gone"}
    shown = [("μ" if look == "symbol" else t, look) for t, look in RUNS if look != "hidden"]
    runs = "".join(f'<span class="{names.get(look, "text")}">{t}</span>' for t, look in shown)
    markup = f'<link href="../a.css"/><p>{runs}</p><p class="draft">Delete this.</p>'
    return epub_of([markup], others={"b/a.css": sheet})


def pdf_sentence():
    looks = {"up": "/C 7 Tf 4 Ts", "down": "/C 7 Tf -2 Ts", "symbol": "/S 10 Tf 0 Ts"}
    runs = [f"{looks.get(look, '/C 10 Tf 0 Ts')} ({t}) Tj" for t, look in RUNS if look != "hidden"]
    stroke = "232.4 702.6 12 0.5 re f\n"
    return pdf_of([[f"BT 50 700 Td {' '.join(runs)} ET\n", stroke, line("Delete this.", 700, 99)]])


SENTENCES = {
    ".docx": docx_sentence,
    ".odt": odt_sentence,
    ".pptx": pptx_sentence,
    ".rtf": rtf_sentence,
    ".epub": epub_sentence,
    ".pdf": pdf_sentence,
    ".md": lambda: "Give 10<sup>12</sup> cells 5 μg of CO<sub>2</sub> for ~~42~~29 euros.".encode(),
}


@pytest.mark.parametrize("suffix", SENTENCES)
def test_figures_keep_their_value_and_unseen_text_is_not_read(suffix):
    (text,) = said(suffix, SENTENCES[suffix]())
    assert text.replace("\N{MICRO SIGN}", "μ") == "Give 10¹² cells 5 μg of CO₂ for 29 euros."


# Clauses

CLAUSES = ["1. Hens", "1.1 Few", "1.2 Quiet", "(a) Always", "Aside.", "2. Bees", "7. Goats"]


def test_word_counts_its_clauses():
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for n, (form, label) in enumerate([("", "%1."), ("", "%1.%2"), ("lowerLetter", "(%3)")])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
    )

    def item(text, depth=0, number=1, mark=""):
        place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
        return word_paragraph(text, properties=place + mark)

    markup = item("Hens") + item("Few", 1) + item("Quiet", 1) + item("Always", 2)
    markup += word_paragraph("Aside.") + item("", mark="<w:rPr><w:del/></w:rPr>")
    markup += item("Bees") + item("Goats", number=2)
    assert said(".docx", docx_of(markup, numbering=numbering)) == CLAUSES


def test_opendocument_counts_its_clauses():
    levels = "".join(
        f'<text:list-level-style-number text:level="{n}" style:num-format={rest}/>'
        for n, rest in [
            (1, '"1" style:num-suffix="."'),
            (2, '"1" text:display-levels="2"'),
            (3, '"a" style:num-prefix="(" style:num-suffix=")"'),
        ]
    )

    def item(text, inner="", start=""):
        inner = inner and f"<text:list>{inner}</text:list>"
        return f"<text:list-item {start}><text:p>{text}</text:p>{inner}</text:list-item>"

    hens = item("Hens", item("Few") + item("Quiet", item("Always")))
    markup = (
        f'<text:list text:style-name="L">{hens}'
        '</text:list><text:p>Aside.</text:p><text:list text:style-name="L"'
        f' text:continue-numbering="true">{item("Bees")}'
    ) + item("Goats", start='text:start-value="7"')
    styles = f'<text:list-style style:name="L">{levels}</text:list-style>'
    assert said(".odt", odt_of(f"{markup}</text:list>", styles=styles)) == CLAUSES


def test_rich_text_keeps_the_labels_that_it_was_written_with():
    labelled = (clause.rpartition(" ") for clause in CLAUSES)
    text = "".join(rf"{{\listtext {a}\tab}}" * bool(a) + rf"{b}\par " for a, _, b in labelled)
    assert said(".rtf", rtf_of(text)) == CLAUSES


def test_slides_count_their_items():
    steps = [
        ("Dig", 0, "romanUcPeriod"),
        ("Deep", 1, "alphaLcParenBoth"),
        ("Sow", 0, "romanUcPeriod"),
    ]
    items = "".join(
        f'<a:p><a:pPr lvl="{depth}"><a:buAutoNum type="{kind}"/></a:pPr>'
        f"<a:r><a:t>{text}</a:t></a:r></a:p>"
        for text, depth, kind in steps
    )
    slide = f"<p:sp><p:txBody>{items}</p:txBody></p:sp>"
    assert said(".pptx", pptx_of([slide])) == ["I. Dig", "(a) Deep", "II. Sow"]


def test_clauses_at_any_depths_get_labels_in_rising_order():
    dice, count = random.Random(1), Count()
    levels = {n: Level(".".join(f"%{m + 1}" for m in range(n + 1))) for n in range(4)}
    labels = [count.next_label(levels, dice.randrange(4)) for _ in range(300)]
    numbers = [tuple(map(int, label.split("."))) for label in labels]
    assert numbers == sorted(set(numbers))


# Tables: "Any" spans the first two columns, above "Fork", "S" and "13".


def tables():
    def cells(form, *texts):
        return "".join(form.format(text) for text in texts)

    word, last = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>", ("Fork", "S", "13")
    wide = cells(word, "Any").replace("<w:p>", '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p>')
    rows = f"<w:tr>{wide}{cells(word, 12)}</w:tr><w:tr>{cells(word, *last)}</w:tr>"
    yield ".docx", docx_of(f"<w:tbl>{rows}</w:tbl>")
    odf, row = "<table:table-cell><text:p>{}</text:p></table:table-cell>", "table:table-row"
    wide = cells(odf, "Any").replace("cell>", 'cell table:number-columns-spanned="2">', 1)
    rows = f"<{row}>{wide}<table:covered-table-cell/>{cells(odf, 12)}</{row}>"
    yield ".odt", odt_of(f"<table:table>{rows}<{row}>{cells(odf, *last)}</{row}></table:table>")
    drawn = "<a:tc><a:txBody><a:p><a:r><a:t>{}</a:t></a:r></a:p></a:txBody></a:tc>"
    wide = cells(drawn, "Any").replace("<a:tc>", '<a:tc gridSpan="2">') + '<a:tc hMerge="1"/>'
    rows = f"<a:tr>{wide}{cells(drawn, 12)}</a:tr><a:tr>{cells(drawn, *last)}</a:tr>"
    yield ".pptx", pptx_of([f"<a:tbl>{rows}</a:tbl>"])
    rows = r"\trowd\cellx200\cellx300\intbl Any\cell 12\cell\row"
    yield ".rtf", rtf_of(rows + r"\trowd\cellx99\cellx201\cellx300 Fork\cell S\cell 13\cell\row")


@pytest.mark.parametrize("suffix", dict(tables()))
def test_a_price_stays_in_its_column_after_a_merged_cell(suffix):
    columns = {block.text: block.cell.column for block in blocks(suffix, dict(tables())[suffix])}
    assert columns == {"Any": 0, "12": 2, "Fork": 0, "S": 1, "13": 2}


# Text that was lost or broken

BOXES = {
    ".docx": docx_of(
        f'<w:p><w:pPr><w:pStyle w:val="Own"/></w:pPr>{word_run("Roads ")}<w:r><w:drawing>'
        f"<w:txbxContent>{word_paragraph('A box.')}</w:txbxContent></w:drawing></w:r>"
        f"{word_run('ahead')}</w:p>"
    ),
    ".odt": odt_of(
        "<text:h>Roads <draw:frame><draw:text-box><text:p>A box.</text:p></draw:text-box>"
        "</draw:frame>ahead</text:h>"
    ),
    ".rtf": rtf_of(r"\s1 Roads {\shp{\*\shpinst{\sp{\sn x}}{\shptxt A box.\par}}}ahead\par"),
}


@pytest.mark.parametrize("suffix", BOXES)
def test_a_text_box_follows_the_heading_that_it_is_anchored_in(suffix):
    found = [(block.level, block.text) for block in blocks(suffix, BOXES[suffix])]
    assert found == [(1, "Roads ahead"), (0, "A box.")]


def test_words_formulas_fields_prompts_and_drop_caps():
    def part(name, text):
        return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"

    half = f"<m:oMath><m:r><m:t>1</m:t></m:r><m:f>{part('num', 1)}{part('den', 2)}</m:f></m:oMath>"
    markup = (
        word_paragraph("T", properties='<w:framePr w:dropCap="drop"/>')
        + f"<w:p>{word_run('ake ')}{half}{word_run(' cups at ')}"
        + f'<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>{word_run("18 from ")}'
        + f"""<w:fldSimple w:instr='HYPERLINK "/shop"'>{word_run("the shop")}</w:fldSimple>"""
        + "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        + f"<w:sdtContent>{word_run('Click here')}</w:sdtContent></w:sdt>"
        + '<w:hyperlink r:id="gone"><w:r><w:br w:type="page"/><w:t>today.</w:t></w:r></w:hyperlink>'
        + "</w:p>"
    )
    (block,) = blocks(".docx", docx_of(markup))
    assert block.text == "Take 1 1/2 cups at ≥18 from the shop today."
    assert block.links == ("http://town.test/shop",)


EMBEDDED = {
    "a.html": "<html><body><p>Café hours</p></body></html>",
    "a.txt": "Café hours",
    "a.mht": "Content-Type: text/html; charset=utf-8\n"
    "Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9 hours",
    "a.rtf": rtf_of(r"Caf\'e9 hours"),
    "a.docx": docx_of(word_paragraph("Café hours")),
}


@pytest.mark.parametrize("name", EMBEDDED)
def test_a_file_within_a_word_file_is_read_in_its_place(name):
    markup = f'{word_paragraph("Before")}<w:altChunk r:id="file"/>{word_paragraph("After")}'
    content = docx_of(markup, others=[("file", "aFChunk", name, EMBEDDED[name])])
    assert said(".docx", content) == ["Before", "Café hours", "After"]


def test_rich_texts_notes_links_encodings_and_pictures():
    content = rtf_of(
        r"{\header Draft}{\pict\binfsxn1\bin3 }{\}It opened in 2019{\super\chftn}"
        r'{\footnote Or later.} by {\field{\*\fldinst HYPERLINK "/map"}{\fldrslt the river}},'
        r" {\f2\'c4\'ee\'ed} \u-10179?\u-8704?.\par"
    )
    assert said(".rtf", content) == ["It opened in 2019[1] by the river, Дон 😀.", "1. Or later."]
    assert blocks(".rtf", content)[0].links == ("http://town.test/map",)


def test_any_run_of_rich_texts_tokens_is_read_or_has_a_reason():
    words = r"{ } { } x 1 \par \cell \row \trowd \cellx9 \intbl \u-5 \uc9 \bin2 \f1 \f7 \'ff \up9"
    words += r" {\footnote {\field {\*\fldinst {\*\moMath {\mf {\mr {\listtext {\upr \ilvl-3 \s1"
    dice, read = random.Random(1), 0
    for _ in range(300):
        text = " ".join(dice.choices(words.split(), k=12))
        content = rtf_of(text + "}" * (text.count("{") - text.count("}")))
        with suppress(NoPageError):
            read += all(block.text.strip() for block in blocks(".rtf", content))
    assert read > 200


def test_a_books_note_mark_is_no_part_of_its_word():
    markup = '<p>The text<a epub:type="noteref" href="notes.xhtml#n1">1</a> goes on.</p>'
    assert said(".epub", epub_of([markup])) == ["The text[1] goes on."]


def test_a_pdfs_loose_accents_and_drop_caps_join_their_words():
    rest = ["he bees of the hill fly early in the year", "and late into the autumn, for the"]
    accented = "BT /R 10 Tf 50 718 Td [(old K) -111 (¨) 444 (onigin is strong.)] TJ ET\n"
    page = [line("T", 50, 112, 26), *lines(rest, 67, 100), accented]
    assert said(".pdf", pdf_of([page])) == [f"T{' '.join(rest)} old Königin is strong."]


def test_only_a_line_that_ends_with_a_pdfs_words_strikes_them_out():
    strokes = ["50 745 36 0.5 re f\n", "0 725 500 0.5 re f\n", "50 700.5 36 0.5 re f\n"]
    words = [
        line(text, 50, y, font="C")
        for text, y in [("struck", 100), ("charts", 120), ("linked", 140)]
    ]
    assert " ".join(said(".pdf", pdf_of([words + strokes]))) == "charts linked"


def test_white_words_in_a_pdf_are_read_only_on_a_darker_ground():
    white = ["0 700 300 60 re f 1 g\n", line("Shown", 50, 110), line("Ghost", 50, 300), "0 g\n"]
    assert " ".join(said(".pdf", pdf_of([[*white, line("too.", 50, 400)]]))) == "Shown too."


def test_a_pdfs_unpainted_words_are_not_read():
    page = "BT 50 700 Td /R 10 Tf (Seen. ) Tj 3 Tr (Delete this.) Tj ET\n"
    assert said(".pdf", pdf_of([[page]])) == ["Seen."]


def test_a_link_that_is_a_field_keeps_the_looks_of_its_runs():
    runs = word_run("10") + word_run("6", '<w:vertAlign w:val="superscript"/>')
    runs += word_run("secret", "<w:vanish/>")
    field = f'<w:fldSimple w:instr="HYPERLINK &quot;http://a.test/&quot;">{runs}</w:fldSimple>'
    (block,) = blocks(".docx", docx_of(f"<w:p>{field}{word_run(' cells.')}</w:p>"))
    assert (block.text, block.links) == ("10⁶ cells.", ("http://a.test/",))


def test_markdown_keeps_its_footnotes():
    text = b"In 2019[^1] we used `[^a]`.\n\n[^1]: Roughly."
    assert said(".md", text) == ["In 2019[1] we used [^a].", "[1]: Roughly."]
