"""What a page declares apart from its text: in <meta> and <link> elements, and in JSON-LD."""

from collections.abc import Mapping

from hiersum.plain import plain
from hiersum.read.formats.parse import is_same_page
from hiersum.urls import resolve


class Head:
    def __init__(self, url: str, encoding: str = "utf-8") -> None:
        self.url = self.base = url
        self.encoding = encoding
        self.title: str | None = None
        self.language = ""
        self.up: str | None = None
        self.canonical: str | None = None
        self.translations: list[str] = []
        self.meta: dict[str, list[str]] = {}
        self.json_ld: list[str] = []
        self.classes = ""
        """Those of its body."""

    def resolve(self, href: str) -> str | None:
        return resolve(self.base, href, self.encoding)

    def is_own(self, url: str) -> bool:
        return is_same_page(url, self.url) or is_same_page(url, self.canonical or self.url)

    def first(self, *names: str) -> str:
        return next((self.meta[name][0] for name in names if name in self.meta), "")

    def note(self, tag: str, attributes: Mapping[str, str]) -> None:
        get = attributes.get
        if tag == "meta":
            name = get("property") or get("name") or get("itemprop")
            if name and (content := plain(get("content", ""))):
                self.meta.setdefault(name.strip().lower(), []).append(content)
        elif tag == "html":
            self.language = self.language or get("lang") or get("xml:lang") or ""
        elif (href := get("href")) is None:
            return
        elif tag == "base":
            self.base = (self.base == self.url and self.resolve(href)) or self.base
        else:
            self.note_relation(href, attributes)

    def note_relation(self, href: str, attributes: Mapping[str, str]) -> None:
        relations = attributes.get("rel", "").lower().split()
        if "up" in relations or attributes.get("accesskey") in ("u", "U"):
            self.up = self.up or self.resolve(href)
        if "canonical" in relations:
            self.canonical = self.canonical or self.resolve(href)
        if "hreflang" in attributes and (translation := self.resolve(href)):
            self.translations.append(translation)
