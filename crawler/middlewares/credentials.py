"""The user's headers, for the origins that they are meant for and no others."""

from scrapy import Request

from hiersum.urls import origin

from . import Middleware
from .cookies import add_cookies, cookies_of


class Credentials(Middleware):
    def process_request(self, request: Request) -> None:
        if request.meta.get("is_anonymous"):
            return
        headers = self.crawler.settings["CREDENTIALS"].get(origin(request.url), {})
        for name, value in headers.items():
            if name.lower() == "cookie":  # One that the server has renewed stays renewed.
                add_cookies(request, cookies_of(value.encode()))
            else:
                request.headers[name] = value
