"""The ZIP archive of XML files that DOCX, PPTX, ODT and EPUB all are."""

import posixpath
import zlib
from io import BytesIO
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from lxml import etree

from hiersum.model.content import Metadata
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.read.formats.document import Document, day_in
from hiersum.read.formats.html import blocks_in
from hiersum.read.formats.lists import number_in
from hiersum.read.formats.markup import seamless

Element: TypeAlias = etree._Element
MAX_UNPACKED_BYTES = 200 * 2**20
"""Of the parts that are read, which pictures are not. Word writes some 50 KB for a page."""
OFFICE_ENCRYPTION = "EncryptedPackage".encode("utf-16-le")
"""The name of the stream in which Office keeps a file that has a password ([MS-OFFCRYPTO])."""
BROKEN = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)
"""How zipfile fails on wrong bytes."""


class Package:
    def __init__(self, content: bytes) -> None:
        self.sizes: dict[str, int] = {}
        """Of the parts that have been read."""
        try:
            self.archive = ZipFile(BytesIO(content))
        except BROKEN:
            locked = OFFICE_ENCRYPTION in content
            raise NoPageError(Reason.ENCRYPTED if locked else Reason.DAMAGED) from None
        self.names = {name.lower(): name for name in self.archive.namelist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.names

    def read(self, name: str) -> bytes:
        if name not in self:
            raise NoPageError(Reason.DAMAGED)
        entry = self.archive.getinfo(self.names[name.lower()])
        if entry.flag_bits & 1:
            raise NoPageError(Reason.ENCRYPTED)
        self.sizes[entry.filename] = entry.file_size  # zipfile gives no more than is declared.
        if sum(self.sizes.values()) > MAX_UNPACKED_BYTES:
            detail = f"larger than {MAX_UNPACKED_BYTES >> 20} MiB when unpacked"
            raise NoPageError(Reason.TOO_LARGE, detail)
        try:
            with self.archive.open(entry) as part:
                return part.read(entry.file_size)
        except BROKEN:
            raise NoPageError(Reason.DAMAGED) from None

    def xml(self, name: str) -> Element:
        """libxml2 refuses a depth over 256, which bounds the readers' recursion."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError:
            raise NoPageError(Reason.DAMAGED) from None

    def optional_xml(self, name: str) -> Element:
        return self.xml(name) if name in self else etree.Element("missing")

    def relations(self, part: str = "") -> dict[str, str]:
        """What a part of an Office file refers to, by id and by type: other parts, and URLs."""
        found = {}
        for relation in self.optional_xml(relations_part(part)):
            target = relation.get("Target", "")
            if relation.get("TargetMode") != "External":
                target = path_from(part, target)
            found[relation.get("Id", "")] = target
            found[posixpath.basename(relation.get("Type", ""))] = target
        return found


def relations_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def path_from(part: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), relative)).lstrip("/")


def described(url: str, markup: str, properties: Element, modified: str = "modified") -> Document:
    """A document with its Dublin Core properties, which all these formats use."""

    def stated(name: str) -> str:
        return plain(properties.findtext(f".//{{*}}{name}") or "")

    metadata = Metadata(stated("description") or None, modified=day_in(stated(modified)))
    return Document(blocks_in(url, seamless(markup)), stated("title"), metadata)


def name_of(element: Element) -> str:
    """Without its namespace, which differs between the editions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """The value of an attribute in any namespace, or ""."""
    pairs = element.items() if element is not None else []
    return next((value for key, value in pairs if key.endswith(f"}}{name}")), "")


def number(element: Element | None, name: str, default: int) -> int:
    return number_in(attribute(element, name), default)
