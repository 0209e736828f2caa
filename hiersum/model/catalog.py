"""The pages of the latest build, as the store can give them one by one."""

from hashlib import blake2b

from msgspec import Struct

from hiersum.model.content import Content, PageKind


class CatalogEntry(Struct, frozen=True, gc=False):
    key: int
    url: str
    text: str
    """The id of its main text, which changes when that may have."""
    title: str
    kind: PageKind
    topic: str | None
    language: str
    media_type: str
    words: int
    description: str | None
    published: str | None
    modified: str | None
    categories: list[str]

    @classmethod
    def of(cls, page: Content, text: str, topic: str | None) -> "CatalogEntry":
        said = page.metadata
        return cls(
            key=page_key(page.url),
            url=page.url,
            text=text,
            title=page.title,
            kind=page.kind,
            topic=topic,
            language=page.language,
            media_type=page.media_type,
            words=page.words,
            description=said.description,
            published=said.published,
            modified=said.modified,
            categories=[category.label for category in said.categories],
        )


def page_key(url: str) -> int:
    return number_for(url)


def number_for(*parts: str | bytes) -> int:
    """A hash of 63 bits, which stands for them in tables and indexes."""
    whole = b"\0".join([part.encode() if isinstance(part, str) else part for part in parts])
    return int.from_bytes(blake2b(whole, digest_size=8).digest()) >> 1
