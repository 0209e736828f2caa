"""Asking a language model, on any server that offers OpenAI's chat completions."""

import os
import re
import time
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

import msgspec
from msgspec import Struct

from hiersum.options import Model
from hiersum.plain import plain

KEY_VARIABLE = "HIERSUM_MODEL_KEY"
TIMEOUT = 600
"""Seconds of silence. Fewer, and a local model has no time to load and think."""
WAITS, MAX_WAIT = (1, 2, 4, 8, 15, 30), 120
"""Seconds before each retry of a busy server, and the most that its Retry-After may ask for."""
MAX_ANSWER, MAX_COMPLAINT = 1 << 20, 300
"""Bytes, enough for a model that thinks aloud, and characters of a server's error message."""
BUSY = (429, 503)
REMEDIES = {
    **dict.fromkeys(range(300, 400), "it redirects, so give its final address as model_url"),
    **dict.fromkeys((401, 403), f"set {KEY_VARIABLE} to a key that it accepts"),
    **dict.fromkeys(BUSY, "it stayed busy"),
    404: "check model and model_url",
}
THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)


class ChatError(Exception):
    """One question got no answer. The message repeats neither the key nor the URL."""


class UnusableServerError(ChatError):
    """No other question would get one."""


class _Part(Struct):
    type: str = "text"
    text: str = ""


class _Message(Struct):
    content: str | list[_Part]


class _Choice(Struct):
    message: _Message


class _Completion(Struct):
    choices: list[_Choice]


class _Complaint(Struct):
    message: str = ""
    error: "str | _Complaint" = ""


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the key, and the site's text, where the user did not send them."""

    def redirect_request(self, *arguments: object) -> None:
        return None


def ask(model: Model, instructions: str, question: str) -> str:
    """The model's answer, without its thoughts."""
    messages = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
    body = msgspec.json.encode({"model": model.name, "messages": messages})
    try:
        answer = _post(Request(_endpoint(model.url), body, _headers()))
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        why = cause.strerror or cause if isinstance(cause, OSError) else "no valid HTTP"
        raise UnusableServerError(f"the server gave no answer ({why}); check model_url") from None
    try:
        content = msgspec.json.decode(answer, type=_Completion).choices[0].message.content
    except (msgspec.DecodeError, UnicodeDecodeError, IndexError):
        raise ChatError(f"the server's answer is no chat completion{_complaint(answer)}") from None
    if not isinstance(content, str):
        content = "".join(part.text for part in content if part.type == "text")
    return THOUGHTS.sub("", content).strip()


def _post(request: Request) -> bytes:
    waits = iter(WAITS)
    while True:
        try:
            with build_opener(_NoRedirects).open(request, timeout=TIMEOUT) as response:
                return bytes(response.read(MAX_ANSWER))
        except HTTPError as error:
            with error:
                said = f"the server answered HTTP {error.code}{_complaint(error.read(MAX_ANSWER))}"
            if error.code in BUSY and (wait := next(waits, None)) is not None:
                asked = error.headers.get("Retry-After", "")
                time.sleep(min(int(asked), MAX_WAIT) if asked.isdecimal() else wait)
            elif error.code in REMEDIES:
                raise UnusableServerError(f"{said}; {REMEDIES[error.code]}") from None
            else:
                raise ChatError(said) from None


def _complaint(answer: bytes) -> str:
    """The server's own message, in brackets. Some servers repeat the key in it."""
    text = answer.decode(errors="replace")
    with suppress(msgspec.DecodeError):
        found = msgspec.json.decode(text, type=_Complaint)
        text = found.message or (
            found.error if isinstance(found.error, str) else found.error.message
        )
    text = plain(text.replace(_key(), "…") if _key() else text)[:MAX_COMPLAINT]
    return f" ({text})" if text and not text.startswith("<") else ""


def _endpoint(url: str) -> str:
    """Servers are given by their address alone, by their base URL or in full."""
    parts = urlsplit(url.strip())
    base = parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path[1:] else "/v1"
    return parts._replace(path=f"{base}/chat/completions").geturl()


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _headers() -> dict[str, str]:
    if not re.fullmatch("[!-~]*", _key()):
        raise UnusableServerError(f"{KEY_VARIABLE} holds more than a key; correct it")
    signed = {"Authorization": f"Bearer {_key()}"} if _key() else {}
    return {"Content-Type": "application/json", "User-Agent": "hiersum", **signed}
