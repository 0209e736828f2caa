"""The reader of Markdown: CommonMark with tables, and the front matter of site generators."""

import re
import tomllib
from collections.abc import Mapping

import yaml
from markdown_it import MarkdownIt

from hiersum.decode import decode
from hiersum.model.content import Crumb, Metadata
from hiersum.model.crawl import Body
from hiersum.model.reasons import NoPageError, Reason
from hiersum.plain import plain
from hiersum.read.formats.document import LONG_BYTES, Document, day_in
from hiersum.read.formats.html import blocks_in

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
HIGHLIGHT = re.compile(r"^\{%-? *(?:end)?highlight\b.*%\} *$", re.MULTILINE)
DIRECTIVE = re.compile(r"\{%[^{}\n]*%\}|\{\{(?:&lt;|%| ?site\.)[^{}\n]*\}\}|\{(?::|#\w)[^{}\n]*\}")
"""Liquid's tags and settings, Hugo's shortcodes, and attributes such as {: .note} and {#id}."""
NOTE_TEXT, NOTE_MARK = re.compile(r"^(?=\[\^[\w-]+\]:)", re.M), re.compile(r"\[\^([\w-]+)\]")
"""CommonMark has no footnotes, and would take the text of a short one for the target of a link."""
CODE = re.compile(r"(<code\b[^<>]*>[^<]*</code>)")
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def document(body: Body) -> Document:
    text = "\n".join(decode(body.content, body.content_type).splitlines())
    if "\0" in text and "\1" in text:
        raise NoPageError(Reason.DAMAGED, "binary, not Markdown")
    fields, text = _front_matter(text.replace("\0", ""))
    pieces = CODE.split(PARSER.render(NOTE_TEXT.sub(r"\\", HIGHLIGHT.sub("```", text))))
    pieces[::2] = [NOTE_MARK.sub(r"[\1]", DIRECTIVE.sub("", piece)) for piece in pieces[::2]]

    def stated(*names: str) -> str:
        values = (fields.get(name, "") for name in names)
        texts = (str(value) for value in values if value and not isinstance(value, list | dict))
        return plain(DIRECTIVE.sub("", next(texts, "")))

    metadata = Metadata(
        description=stated("description", "summary", "excerpt") or None,
        published=day_in(stated("date")) or day_in(body.url.rpartition("/")[2]),
        modified=day_in(stated("lastmod", "last_modified_at", "updated", "modified")),
        categories=tuple(Crumb("", name) for name in _categories(fields)),
    )
    # It is written as one page of a site, so only a very long one is cut.
    return Document(blocks_in(body.url, "".join(pieces)), stated("title"), metadata, 2 * LONG_BYTES)


def _front_matter(text: str) -> tuple[dict[str, object], str]:
    """Its fields, and the text after it. Text between two rules is no front matter."""
    if not (found := FRONT_MATTER.match(text)):
        return {}, text
    try:
        is_toml = found[1] == "+++"
        fields = tomllib.loads(found[2]) if is_toml else yaml.load(found[2], yaml.BaseLoader)
    except (tomllib.TOMLDecodeError, yaml.YAMLError):  # Most often, a colon in a title.
        fields = dict(re.findall(r"^(\w+) *[:=] *(.*)", found[2], re.MULTILINE)) or found[2]
    if isinstance(fields, str | list):
        return {}, text
    return {name.lower(): value for name, value in (fields or {}).items()}, text[found.end() :]


def _categories(fields: Mapping[str, object]) -> list[str]:
    names: list[object] = []
    for key in ("category", "categories", "tags"):
        value = fields.get(key)
        if isinstance(value, str):  # Jekyll parts a plural field at its spaces.
            value = value.split("," if "," in value or key == "category" else None)
        names += value if isinstance(value, list) else []
    return list(dict.fromkeys(plain(n) for n in names if isinstance(n, str) and plain(n)))
