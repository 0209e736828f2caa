"""Sending a message to mail, a chat or a webhook, through Apprise. No error repeats a URL."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from typing import NamedTuple
from urllib.parse import unquote

from hiersum.errors import HiersumError
from hiersum.plain import plain

EVERYONE = r"(?:everyone|here|channel|all|room)\b"
"""Some chats take these for mentions even inside a word."""
MARKUP = re.compile(
    rf"(https?://(?:/@(?!{EVERYONE})|[^\s<\]`@])+)|(?<!\w)@|@(?={EVERYONE})"
    r"|[*`<]|\](?=\()|([~|_])(?=\2)|(?<!\w)[~_](?=\w)|&(?=#?\w+;)"
)
"""A URL, or what begins a mention, a masked link or a style in some chat, even in plain text."""
LOOKALIKES = {"*": "∗", "`": "ˋ"}


class Notice(NamedTuple):
    title: str
    text: str
    html: str


def send(notice: Notice, target: str) -> None:
    """To an entry of the setting `notify`."""
    try:
        import apprise
    except ImportError as error:
        raise HiersumError('it needs an extra: pip install ".[notify]"') from error

    name = target.removeprefix("env:")
    if not (url := target if name == target else os.environ.get(name, "").strip()):
        raise HiersumError(f"the variable {name} is not set")
    # Both name the URL in their logs.
    with _complaints_of("apprise") as complaints, _complaints_of("urllib3"):
        # Apprise knows the webhooks of some services, and takes any other as json://.
        service = apprise.Apprise.instantiate(url)
        service = service or apprise.Apprise.instantiate(re.sub("^http", "json", url))
        if not service:
            raise HiersumError("Apprise cannot use that URL; check it against Apprise's manual")
        if service.overflow_mode == apprise.OverflowMode.UPSTREAM:  # It would be refused for ever.
            service.overflow_mode = apprise.OverflowMode.SPLIT
        if url.lower().startswith("mailto"):
            title, body, format = notice.title, notice.html, apprise.NotifyFormat.HTML
        else:
            title, body = _inert(notice.title), _inert(notice.text)
            format = apprise.NotifyFormat.TEXT
        complaints.clear()
        if not apprise.Apprise(service).notify(body, plain(title), body_format=format):
            cause = complaints[0].getMessage() if complaints else "it was refused"
            raise HiersumError(_redacted(cause, url).rstrip("."))


def _inert(text: str) -> str:
    return MARKUP.sub(lambda m: m[1] or LOOKALIKES.get(m[0], m[0] + "\N{ZERO WIDTH SPACE}"), text)


@contextmanager
def _complaints_of(library: str) -> Iterator[list[logging.LogRecord]]:
    """Its warnings, which reach no other log meanwhile."""
    logger, handler = logging.getLogger(library), BufferingHandler(capacity=1000)
    handler.setLevel(logging.WARNING)
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [handler], False
    try:
        yield handler.buffer
    finally:
        logger.handlers, logger.propagate = before


def _redacted(message: str, url: str) -> str:
    parts = re.split(r"[?&]\w+=|[:/@?&=#]", url.partition("://")[2])
    for part in sorted({*parts, *map(unquote, parts)} - {""}, key=len, reverse=True):
        message = re.sub(rf"(?<!\w){re.escape(part)}(?!\w)", "***", message)
    return plain(message)
