"""The reader of Rich Text Format. It gives paragraphs, and no headings."""

from striprtf.striprtf import rtf_to_text

from hiersum.model.content import Block
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.read.formats.document import Document, paired


def document(body: Body) -> Document:
    source = body.content.decode("cp1252", errors="replace").strip("ï»¿\0 \t\r\n")
    if not (source.startswith("{\\rtf") and source.endswith("}")):
        raise NoPageError(Reason.DAMAGED)
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # striprtf ends each cell of a table with a bar.
    return Document(
        [
            Block(words, "cell" if line.startswith("|") or line.endswith("|") else "paragraph")
            for line in paired(text).splitlines()
            if (words := plain(line.strip("|")))
        ]
    )
