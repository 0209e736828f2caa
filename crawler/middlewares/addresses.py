"""A public site may not send us into a private network."""

import asyncio
from collections.abc import Collection
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from scrapy import Request

from hiersum.model.reasons import Reason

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


def may_send(source: Collection[str], target: Collection[str]) -> bool:
    """Whether a host with these addresses may send us on to a host with those."""
    private_source = bool(source) and not any(map(is_public, source))
    return private_source or all(map(is_public, target))


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    mapped = parsed.ipv4_mapped if isinstance(parsed, IPv6Address) else None
    return (mapped or parsed).is_global


async def _addresses(host: str | None) -> set[str]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None)
    except OSError:
        return set()  # The request will fail, or a proxy will look the name up.
    return {str(address[0]) for *_, address in found}
