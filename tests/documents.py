"""Files in each format of documents, made from a title and chapters."""

import textwrap
import zipfile
from html import escape
from io import BytesIO

from hiersum.model.crawl import Body
from hiersum.read import formats as readers

URL = "http://town.test/files/plan"
OFFICE = "http://schemas.openxmlformats.org"
RELATIONS = f"{OFFICE}/officeDocument/2006/relationships"
DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'


def body(suffix, content, url=URL):
    return Body("", url + suffix, content, readers.reader_by_name(f"a{suffix}").media_types[0])


def read(suffix, content):
    return readers.read(body(suffix, content))


def zipped(parts):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def relations(*triples):
    each = (
        f'<Relationship Id="{key}" Type="{RELATIONS}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for key, kind, target in triples
    )
    names = f'xmlns="{OFFICE}/package/2006/relationships"'
    return f"<Relationships {names}>{''.join(each)}</Relationships>"


def office(title, main, parts):
    top = relations(("a", "officeDocument", main), ("b", "core-properties", "/core.xml"))
    core = f"<core {DUBLIN_CORE}><dc:title>{escape(title)}</dc:title></core>"
    return zipped({"_rels/.rels": top, "core.xml": core, **parts})


def word_paragraph(text, style="", properties=""):
    look = f'<w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>'
    return f"<w:p>{look}<w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def docx_of(markup, title="", styles="", numbering="", others=()):
    """Each of the other parts has an id, a type, a name and its content."""
    names = f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}"'
    names += f' xmlns:m="{OFFICE}/officeDocument/2006/math"'
    styles += (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="berschrift1"/></w:style>'
        '<w:style w:styleId="Contents"><w:name w:val="toc 1"/></w:style>'
    )
    parts = {
        "word/document.xml": f"<w:document {names}><w:body>{markup}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {names}>{styles}</w:styles>",
        "word/numbering.xml": f"<w:numbering {names}>{numbering}</w:numbering>",
        "word/_rels/document.xml.rels": relations(
            ("s", "styles", "styles.xml"),
            ("n", "numbering", "numbering.xml"),
            ("map", "hyperlink", "../map.html"),
            *(other[:3] for other in others),
        ),
        **{f"word/{name}": content for *_, name, content in others},
    }
    return office(title, "word/document.xml", parts)


def docx(title, chapters):
    markup = "".join(
        word_paragraph(heading, "berschrift1") + "".join(map(word_paragraph, texts))
        for heading, texts in chapters
    )
    return docx_of(markup, title)


def pptx(title, chapters):
    def shape(role, texts):
        lines = "".join(f"<a:p><a:r><a:t>{escape(text)}</a:t></a:r></a:p>" for text in texts)
        placeholder = f'<p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr>'
        return f"<p:sp>{placeholder}<p:txBody>{lines}</p:txBody></p:sp>"

    footer = shape("ftr", ["Town hall"])
    slides = [shape("body", texts) + shape("title", [head]) + footer for head, texts in chapters]
    return pptx_of(slides, title)


def pptx_of(slides, title=""):
    names = (
        f'xmlns:p="{OFFICE}/presentationml/2006/main" xmlns:a="{OFFICE}/drawingml/2006/main"'
        f' xmlns:r="{RELATIONS}"'
    )
    numbers = range(len(slides), 0, -1)  # The names of the parts do not give their order.
    parts = {
        f"ppt/slides/{number}.xml": f"<p:sld {names}><p:spTree>{shapes}</p:spTree></p:sld>"
        for number, shapes in zip(numbers, slides, strict=True)
    }
    listed = "".join(f'<p:sldId id="9{number}" r:id="s{number}"/>' for number in numbers)
    parts["ppt/p.xml"] = (
        f"<p:presentation {names}><p:sldIdLst>{listed}</p:sldIdLst>"
        '<p:sldSz cx="900" cy="600"/></p:presentation>'
    )
    parts["ppt/_rels/p.xml.rels"] = relations(
        *((f"s{n}", "slide", f"slides/{n}.xml") for n in numbers)
    )
    return office(title, "ppt/p.xml", parts)


def odt_of(markup, title="", manifest="", styles=""):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "manifest", "style", "table", "draw")
    )
    text = f"{styles}<office:body><office:text>{markup}</office:text></office:body>"
    parts = {
        "content.xml": f"<office:document-content {names}>{text}</office:document-content>",
        "meta.xml": f"<meta {DUBLIN_CORE}><dc:title>{escape(title)}</dc:title></meta>",
        "META-INF/manifest.xml": f"<manifest:manifest {names}>{manifest}</manifest:manifest>",
    }
    return zipped(parts)


def tagged(chapters, heading_tag, tag):
    return [
        f"<{heading_tag}>{escape(heading)}</{heading_tag}>"
        + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
        for heading, texts in chapters
    ]


def odt(title, chapters):
    return odt_of("".join(tagged(chapters, "text:h", "text:p")), title)


def epub_of(sections, title="", contents="", others=None):
    numbers = range(len(sections))
    items = "".join(f'<item id="c{n}" href="text/c%20{n}.xhtml"/>' for n in numbers)
    items += '<item id="nav" href="nav.xhtml" properties="nav"/>'
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
        "b/book.opf": f"<package {DUBLIN_CORE}><metadata><dc:title>{escape(title)}</dc:title>"
        f"</metadata><manifest>{items}</manifest><spine>{spine}</spine></package>",
        "b/nav.xhtml": f"<nav><ol>{contents}</ol></nav>",
    }
    for number, markup in enumerate(sections):
        parts[f"b/text/c {number}.xhtml"] = (
            f"<html><head><title/></head><body>{markup}</body></html>"
        )
    return zipped(parts | (others or {}))


def epub(title, chapters):
    return epub_of(tagged(chapters, "h1", "p"), title)


def markdown(title, chapters):
    parts = [part for heading, texts in chapters for part in (f"# {heading}", *texts)]
    return "\n\n".join([f'---\ntitle: "{title}"\n---', *map(escape, parts)]).encode()


def rtf(title, chapters):
    parts = [
        (f"{{\\outlinelevel0 {heading}\\par}}", "\\par ".join(texts)) for heading, texts in chapters
    ]
    text = f"{{\\info{{\\title {title}}}}}" + "".join(f"{head}{rest}\\par " for head, rest in parts)
    escaped = "".join(c if c.isascii() else f"\\'{c.encode('cp1252').hex()}" for c in text)
    return f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{escaped}}}".encode()


def literal(text):
    return "(" + text.replace("(", "\\(").replace(")", "\\)") + ")"


def line(text, x, y, size=10, font="R"):
    """`y` is from the top of the page. The font is R for regular, B for bold or C for code."""
    return f"BT /{font} {size} Tf {x} {842 - y} Td {literal(text)} Tj ET\n"


def hebrew_line(from_the_left, right, y):
    text = from_the_left.encode("cp1255").decode("cp1252")
    return line(text, right - 5 * len(text), y, font="H")


def lines(texts, x, y, **style):
    return [line(text, x, y + 12 * number, **style) for number, text in enumerate(texts)]


def pdf_of(pages, title="", bookmarks=(), trailer="", annotations=""):
    """From each page's drawing, and from bookmarks as pairs of a title and a page from 1."""
    first_mark = 5 + 2 * len(pages)
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}.items()
    )
    fonts += "/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>"
    hebrew = "".join(f"/uni{code:04X}" for code in range(0x5D0, 0x5EB))
    fonts += (
        f"/H<</Type/Font/Subtype/Type1/BaseFont/Helvetica/FirstChar 32/Widths[{'500 ' * 224}]"
        f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[224{hebrew}]>>>>"
    )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Outlines 4 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]"
        f"/Resources<</Font<<{fonts}>>>>>>",
        f"<</Title{literal(title)}>>",
        f"<</First {first_mark} 0 R>>" if bookmarks else "<<>>",
    ]
    for drawing in map("".join, pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R/Annots[{annotations}]>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    for number, (name, page) in enumerate(bookmarks, 1):
        following = f"/Next {first_mark + number} 0 R" if number < len(bookmarks) else ""
        objects.append(f"<</Title{literal(name)}/Dest[{3 + 2 * page} 0 R/Fit]{following}>>")
    file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{text}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R{trailer}>>"
    return f"{file}{table}{end}\nstartxref\n{len(file)}\n%%EOF\n".encode("cp1252")


def pdf(title, chapters):
    """Each chapter has a page to itself."""
    pages = []
    for heading, texts in chapters:
        page, y = [line(heading, 50, 50, 16, "B")], 80
        for rows in (textwrap.wrap(text, 100) for text in texts):
            page += lines(rows, 50, y)
            y += 12 * len(rows) + 8
        pages.append(page)
    return pdf_of(pages, title)


MAKERS = {
    ".pdf": pdf,
    ".docx": docx,
    ".pptx": pptx,
    ".odt": odt,
    ".epub": epub,
    ".md": markdown,
    ".rtf": rtf,
}
