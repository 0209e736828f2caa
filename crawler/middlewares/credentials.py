"""The user's headers, for the origins that they are meant for and no others."""

from scrapy import Request

from hiersum.urls import origin

from . import Middleware


class Credentials(Middleware):
    def process_request(self, request: Request) -> None:
        headers = self.crawler.settings["CREDENTIALS"].get(origin(request.url), {})
        for name, value in headers.items():
            if name.lower() == "cookie" and (from_site := request.headers.get(name)):
                value = f"{value}; {from_site.decode('latin-1')}"
            request.headers[name] = value
