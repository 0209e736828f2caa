"""Which servers are trusted."""

import ssl
from contextlib import ExitStack
from pathlib import Path

import pytest
from authority import own_authority
from patched import patch_crawler
from web import Site, crawl, page

from hiersum.errors import HiersumError

UNTRUSTED = "certificate not trusted"
SUBJECT_HASH = "{:08x}.0"


@pytest.fixture
def secure(tmp_path):
    """Start a site with an authority of its own, and give both."""
    with ExitStack() as servers:

        def start(name, address="127.0.0.1"):
            context, file = own_authority(tmp_path / name, address)
            return servers.enter_context(Site({"/": page(f"The {name}.")}, tls=context)), file

        yield start


def install(file, monkeypatch):
    """Make this the system's folder of authorities, where OpenSSL finds each by a hash."""
    from OpenSSL import crypto

    certificate = crypto.load_certificate(crypto.FILETYPE_PEM, file.read_bytes())
    file.with_name(SUBJECT_HASH.format(certificate.subject_name_hash())).symlink_to(file)
    monkeypatch.setenv("SSL_CERT_DIR", str(file.parent))


def test_an_unknown_authority_is_refused_with_the_remedy(tmp_path, secure):
    site, _ = secure("stranger")
    with pytest.raises(HiersumError, match=rf"{UNTRUSTED}.*--ca-file"):
        crawl(tmp_path / "out", site.url)
    assert not site.log


def test_a_server_without_tls_is_told_from_one_that_is_not_trusted(tmp_path):
    with Site() as site, pytest.raises(HiersumError, match=r"no secure connection.*http://"):
        crawl(tmp_path, site.url.replace("http:", "https:"))


def test_a_certificate_must_bear_the_hosts_name(tmp_path, secure):
    site, file = secure("by-address")
    with pytest.raises(HiersumError, match=UNTRUSTED):
        crawl(tmp_path / "out", site.url.replace("127.0.0.1", "localhost"), ca_file=str(file))
    assert not site.log


def test_the_systems_authorities_count_unless_a_file_is_given(tmp_path, secure, monkeypatch):
    (public, system), (private, own) = secure("public"), secure("private")
    misnamed, other = secure("misnamed", "127.0.0.2")
    install(system, monkeypatch)
    urls = public.url, private.url, misnamed.url
    assert list(crawl(tmp_path / "one", *urls, root="").pages) == [public.url]

    own.write_bytes(b"\xef\xbb\xbf" + own.read_bytes() + other.read_bytes())
    crawled = crawl(tmp_path / "two", *urls, root="", ca_file=str(own))
    assert crawled.reasons == dict.fromkeys([public.url, misnamed.url], UNTRUSTED)
    assert list(crawled.pages) == [private.url]


def test_a_keychain_has_the_last_word(tmp_path, secure, monkeypatch):
    """As on macOS and Windows, with a stand-in for the system behind truststore's function."""
    (known, file), (unknown, other) = secure("known"), secure("unknown")
    install(other, monkeypatch)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    trusted = ssl.PEM_cert_to_DER_cert(Path(file).read_text())
    keychain = f"""
        import ssl
        from unittest.mock import patch
        from hiersum.crawler import transport

        def verify(context, chain, host):
            if (context.check_hostname, chain, host) != (True, [{trusted!r}], "127.0.0.1"):
                raise ssl.SSLCertVerificationError

        patch("truststore._api._verify_peercerts_impl", autospec=True, side_effect=verify).start()
        transport.HAS_KEYCHAIN = True
    """
    patch_crawler(monkeypatch, keychain)
    crawled = crawl(tmp_path / "out", known.url, unknown.url, root="")
    assert list(crawled.pages) == [known.url] and crawled.reasons == {unknown.url: UNTRUSTED}
