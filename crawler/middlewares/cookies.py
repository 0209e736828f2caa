"""Cookies that let us in are kept. Those that record a visitor's choice are not.

A crawl follows every link, so it would otherwise choose each language and currency in turn, and
every later page would come in whichever was last.
"""

import re
from typing import Any
from urllib.parse import unquote, urlsplit

from scrapy import Request
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.http import Response

from hiersum.urls import origin, secure_twin

PREFERENCE = re.compile(r"lang|lng|locale|culture|i18n|currency|country", re.IGNORECASE)
LANGUAGE_TAG = re.compile(r"(?!ok|on|no)[a-z]{2}([-_][a-z]{2,4})?", re.IGNORECASE)
CHOSEN_WORD = re.compile(r"(?!(yes|true|ok|on)$)[^\W\d_]{2,12}", re.IGNORECASE)
LANGUAGE_SWITCH = re.compile(r"[?&](set_?|change_?)?(lang|language|locale)=", re.IGNORECASE)


class Cookies(CookiesMiddleware):
    """It reads `is_start` in a request's meta, and what `download` notes there of its redirects."""

    def process_request(self, request: Request, *_: Any) -> None:
        request.meta["cookiejar"] = self.jar_for(request)
        super().process_request(request)
        add_cookies(request, cookies_of(request.meta.get("script_cookies", "").encode()))
        # A server that sends us back to where we were insists on its cookie.
        if request.meta.get("is_return"):
            add_cookies(request, _withheld(request))

    def process_response(self, request: Request, response: Response, *_: Any) -> Response:
        lines = response.headers.getlist("Set-Cookie")
        choices = [line for line in lines if _is_choice(*_name_and_value(line), request)]
        _withheld(request).update(map(_name_and_value, choices))
        if kept := [line for line in lines if line not in choices]:
            super().process_response(request, Response(response.url, headers={"Set-Cookie": kept}))
        return response

    def jar_for(self, request: Request) -> str:
        """One jar would give a host's cookies to all its ports, and a login to other hosts."""
        site = origin(request.url)
        # A server may note the choice in our session, so the switch gets a session of its own.
        is_link = not (request.meta.get("is_start") or request.meta.get("is_page_part"))
        if is_link and LANGUAGE_SWITCH.search(request.url):
            return f"language switch of {site}"
        if self.crawler.settings["CREDENTIALS"].get(site):
            return secure_twin(site)
        return f"port {urlsplit(site).port}"


def _is_choice(name: str, value: str, request: Request) -> bool:
    """What the start URL sets is the site's default, or what the user asked for."""
    if request.meta.get("is_start"):
        return False
    if PREFERENCE.search(name) or LANGUAGE_TAG.fullmatch(value):
        return True
    named = re.split(r"[\W_]+", unquote(request.url.removeprefix(origin(request.url))).lower())
    return bool(CHOSEN_WORD.fullmatch(value)) and value.lower() in named


def _withheld(request: Request) -> dict[str, str]:
    """The choices that this origin has tried to set during this request's redirects."""
    by_origin: dict[str, dict[str, str]] = request.meta.get("withheld", {})
    return by_origin.setdefault(origin(request.url), {})


def _name_and_value(line: bytes) -> tuple[str, str]:
    name, _, value = line.decode("latin-1").partition(";")[0].partition("=")
    return name.strip(), value.strip()


def add_cookies(request: Request, cookies: dict[str, str]) -> None:
    """Send these too, except those that the request has a value for."""
    own = [pair.strip() for pair in (request.headers.get("Cookie") or b"").split(b";") if pair]
    taken = dict(map(_name_and_value, own))
    if more := [f"{name}={value}" for name, value in cookies.items() if name not in taken]:
        request.headers["Cookie"] = b"; ".join([pair.encode("latin-1") for pair in more] + own)


def cookies_of(header: bytes) -> dict[str, str]:
    return dict(_name_and_value(pair) for pair in header.split(b";") if pair.strip())
