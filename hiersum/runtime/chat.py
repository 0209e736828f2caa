"""Asking a language model, on any server that offers OpenAI's chat completions."""

import os
import re
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

import msgspec
from msgspec import Struct

KEY_VARIABLE = "HIERSUM_MODEL_KEY"
TIMEOUT = 90
"""Seconds of silence. Fewer, and a local server has no time to load its model."""
MAX_ANSWER = 1 << 20
"""Bytes. Enough for a model that thinks aloud."""
REMEDIES = {
    401: f"set {KEY_VARIABLE} to a key that it accepts",
    403: f"set {KEY_VARIABLE} to a key that it accepts",
    404: "check --model and --model-url",
}


class ChatError(Exception):
    """One question got no answer. The message repeats neither the key nor the URL."""


class UnusableServerError(ChatError):
    """No other question would get one."""


class Message(Struct):
    content: str


class Choice(Struct):
    message: Message


class Completion(Struct):
    choices: list[Choice]


class NoRedirects(HTTPRedirectHandler):
    """A redirect would take the key, and the site's text, where the user did not send them."""

    def redirect_request(self, *arguments: object) -> None:
        return None


def ask(model: str, url: str, instructions: str, question: str) -> str:
    messages = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
    body = msgspec.json.encode({"model": model, "messages": messages})
    try:
        request = Request(_endpoint(url), body, _headers())
        with build_opener(NoRedirects).open(request, timeout=TIMEOUT) as response:
            answer = response.read(MAX_ANSWER)
    except HTTPError as error:
        error.close()
        raise _refusal(error.code) from None
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        why = cause.strerror or cause if isinstance(cause, OSError) else "no valid HTTP"
        raise UnusableServerError(f"the server gave no answer ({why}); check --model-url") from None
    try:
        return msgspec.json.decode(answer, type=Completion).choices[0].message.content
    except (msgspec.DecodeError, UnicodeDecodeError, IndexError):
        raise ChatError("the server's answer is no chat completion; check --model-url") from None


def _endpoint(url: str) -> str:
    """Servers are given by their address alone, by their base URL or in full."""
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise UnusableServerError("--model-url is no URL; write it as http://localhost:11434/v1")
    if "@" in parts.netloc:
        raise UnusableServerError(f"--model-url holds a password; put the key in {KEY_VARIABLE}")
    base = (
        parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
    )
    return parts._replace(path=f"{base}/chat/completions").geturl()


def _headers() -> dict[str, str]:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch("[!-~]*", key):
        raise UnusableServerError(f"{KEY_VARIABLE} holds more than a key; correct it")
    signed = {"Authorization": f"Bearer {key}"} if key else {}
    return {"Content-Type": "application/json", "User-Agent": "hiersum", **signed}


def _refusal(status: int) -> ChatError:
    if 300 <= status < 400:
        return UnusableServerError("the server redirects; give its final address as --model-url")
    if status in REMEDIES:
        return UnusableServerError(f"the server answered HTTP {status}; {REMEDIES[status]}")
    return ChatError(f"the server answered HTTP {status}")
