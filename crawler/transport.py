"""Scrapy's HTTP client, made to accept what a browser accepts."""

import os
import ssl
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from OpenSSL import SSL, crypto
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.protocols.basic import LineReceiver
from twisted.web._newclient import HTTPParser
from twisted.web.http_headers import InvalidHeaderName
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer  # type: ignore[import-untyped]

MAX_HEADER_BYTES = 256 * 2**10
"""Chromium's limit. Twisted's own 16 KiB loses pages with a long Content-Security-Policy."""
HAS_KEYCHAIN = sys.platform in ("darwin", "win32")
"""These systems keep their authorities where OpenSSL does not look. Elsewhere, it finds them."""
read_header: Any = HTTPParser.headerReceived


class HttpHandler(HTTP11DownloadHandler):
    _contextFactory: Any  # noqa: N815

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        LineReceiver.MAX_LENGTH = MAX_HEADER_BYTES
        HTTPParser.headerReceived = _read_any_header  # type: ignore[method-assign]
        if HAS_KEYCHAIN and "SSL_CERT_FILE" not in os.environ:
            self._contextFactory = KeychainPolicy(self._contextFactory)


def _read_any_header(self: HTTPParser, name: bytes, value: bytes) -> None:
    """A server with one misspelt header sends it with every page, and Twisted would lose all."""
    with suppress(InvalidHeaderName):
        read_header(self, name.strip(), value)


@implementer(IPolicyForHTTPS)
@dataclass
class KeychainPolicy:
    policy: Any

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:  # noqa: N802
        return KeychainConnections(self.policy.creatorForNetloc(hostname, port), hostname.decode())


@implementer(IOpenSSLClientConnectionCreator)
@dataclass
class KeychainConnections:
    """The system judges each server's certificates, and whether they name the host."""

    creator: Any
    host: str

    def clientConnectionForTLS(self, tlsProtocol: Any) -> SSL.Connection:  # noqa: N802, N803
        connection: SSL.Connection = self.creator.clientConnectionForTLS(tlsProtocol)
        connection.set_verify(SSL.VERIFY_PEER, self.verify)
        return connection

    def verify(self, connection: SSL.Connection, _: object, __: int, depth: int, ___: int) -> bool:
        # OpenSSL asks about each link of the chain, and last about the server's own.
        return depth > 0 or _system_trusts(connection.get_peer_cert_chain() or [], self.host)


def _system_trusts(chain: list[crypto.X509], host: str) -> bool:
    # truststore's public class serves only the standard library's sockets.
    from truststore._api import _verify_peercerts_impl  # type: ignore[attr-defined]

    encoded = [crypto.dump_certificate(crypto.FILETYPE_ASN1, link) for link in chain]
    try:
        _verify_peercerts_impl(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), encoded, host)
    except ssl.SSLError:
        return False
    return bool(chain)
