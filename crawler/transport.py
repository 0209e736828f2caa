"""Scrapy's HTTP client, made to accept what a browser accepts, and to say what it will not trust.

This is the one module that uses private names of Scrapy, Twisted and truststore. Scrapy's other
clients would not do: aiohttp and h11 refuse a whole answer for one misspelt header. Twisted has no
setting for that or for long headers, Scrapy has deprecated its setting for a TLS policy, and
truststore's public class serves only the standard library's sockets.
"""

import os
import ssl
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from OpenSSL import SSL, crypto
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname, verify_certificate_ip_address
from twisted.internet.abstract import isIPAddress, isIPv6Address
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.python.failure import Failure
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
        HTTPParser.MAX_LENGTH = MAX_HEADER_BYTES
        HTTPParser.headerReceived = _read_any_header  # type: ignore[method-assign]
        self._contextFactory = _Policy(self._contextFactory)


def _read_any_header(self: HTTPParser, name: bytes, value: bytes) -> None:
    """A server with one misspelt header sends it with every page, and Twisted would lose all."""
    with suppress(InvalidHeaderName):
        read_header(self, name.strip(), value)


@implementer(IPolicyForHTTPS)
@dataclass
class _Policy:
    policy: Any

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:  # noqa: N802
        return _Connections(self.policy.creatorForNetloc(hostname, port), hostname.decode())


@implementer(IOpenSSLClientConnectionCreator)
@dataclass
class _Connections:
    """A bad certificate gets an error of its own type. OpenSSL's differs only in its wording."""

    creator: Any
    host: str

    def clientConnectionForTLS(self, tlsProtocol: Any) -> SSL.Connection:  # noqa: N802, N803
        def verify(link: SSL.Connection, own: crypto.X509, _: int, depth: int, ok: int) -> bool:
            # OpenSSL asks about each certificate of the chain, and last about the server's own.
            if HAS_KEYCHAIN and "SSL_CERT_FILE" not in os.environ:
                is_trusted = depth > 0 or _system_trusts(
                    link.get_peer_cert_chain() or [], self.host
                )
            else:
                is_trusted = bool(ok) and (depth > 0 or _names(own, self.host))
            if not is_trusted:
                failure = Failure(ssl.SSLCertVerificationError())  # type: ignore[no-untyped-call]
                tlsProtocol.failVerification(failure)
            return is_trusted

        connection: SSL.Connection = self.creator.clientConnectionForTLS(tlsProtocol)
        connection.set_verify(SSL.VERIFY_PEER, verify)
        return connection


def _names(certificate: crypto.X509, host: str) -> bool:
    is_address = isIPAddress(host) or isIPv6Address(host)
    check = verify_certificate_ip_address if is_address else verify_certificate_hostname
    try:
        check(certificate.to_cryptography(), host)
    except (VerificationError, CertificateError):
        return False
    return True


def _system_trusts(chain: list[crypto.X509], host: str) -> bool:
    from truststore._api import _verify_peercerts_impl  # type: ignore[attr-defined]

    encoded = [crypto.dump_certificate(crypto.FILETYPE_ASN1, link) for link in chain]
    try:
        _verify_peercerts_impl(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), encoded, host)
    except ssl.SSLError:
        return False
    return bool(chain)
