"""The reader of Rich Text Format. It gives paragraphs, and no headings."""

from striprtf.striprtf import rtf_to_text

from hiersum.model.content import Block
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.text.readers.document import Document


def document(body: Body) -> Document:
    source = body.content.decode("cp1252", errors="replace").strip("ï»¿\0 \t\r\n")
    if not (source.startswith("{\\rtf") and source.endswith("}")):
        raise NoPageError(Reason.DAMAGED)
    lines = map(plain, rtf_to_text(source, errors="replace").splitlines())
    return Document([Block(line, "paragraph") for line in lines if line])
