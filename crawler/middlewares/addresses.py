"""A public site may not send us into a private network."""

import asyncio
from urllib.parse import urlsplit

from scrapy import Request

from hiersum.model.reasons import Reason
from hiersum.urls import may_send

from ..download import DeclinedError
from . import Middleware


class PrivateAddresses(Middleware):
    async def process_request(self, request: Request) -> None:
        sender = request.meta.get("sent_by", request.url)
        if sender == request.url:
            return
        source, target = urlsplit(sender).hostname, urlsplit(request.url).hostname
        if source != target and not may_send(await _addresses(source), await _addresses(target)):
            raise DeclinedError(Reason.PRIVATE_ADDRESS)


async def _addresses(host: str | None) -> set[str]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None)
    except OSError:
        return set()  # The request will fail, or a proxy will look the name up.
    return {str(address[0]) for *_, address in found}
