"""Politeness and safety. Times here are lower bounds, which a slow machine cannot break."""

import ssl
import time
from datetime import UTC, datetime, timedelta
from email.utils import formatdate
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hiersum.crawler.middlewares.addresses import may_send
from support import command
from web import Reply, Site, crawl, in_turn, moved, page, robots, stored, word

from hiersum.errors import HiersumError

SECRET = "hunter-two-2"


def small_site(count=5, **routes):
    pages = {f"/{word(n)}": page(f"About {word(n)}.") for n in range(count)}
    return {**pages, "/": page("Welcome.", *pages), **routes}


@pytest.mark.parametrize(
    ("rules", "delay", "gap"), [("Crawl-delay: 0.3", 0, 0.3), ("", 0.25, 0.25), ("", None, 0.1)]
)
def test_requests_are_spaced(tmp_path, rules, delay, gap):
    with Site(small_site(**{"/robots.txt": robots(f"User-agent: *\n{rules}")})) as site:
        crawl(tmp_path, site.url, delay=delay)
    assert site.log[-1].time - site.log[0].time >= gap * (len(site.log) - 2)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_pauses_the_whole_server(tmp_path, as_date):
    def busy(asked):
        if len(site.asked("/busy")) > 1:
            return page("Free again.")
        wait = formatdate(time.time() + 3, usegmt=True) if as_date else "2"
        return Reply(status=503, headers={"Retry-After": wait})

    with Site(small_site(**{"/busy": busy})) as site:
        site.routes["/"] = page("Welcome.", "/busy", *site.routes)
        crawled = crawl(tmp_path, site.url, delay=0.3)
    refused = site.asked("/busy")[0]
    assert not [asked for asked in site.log if 0.5 < asked.time - refused.time < 1.9]
    assert len(site.asked("/busy")) == 2 and crawled.holding("Free again.")


def test_a_very_long_retry_after_fails_that_page(tmp_path):
    closed = Reply(status=429, headers={"Retry-After": "86400"})
    with Site(small_site(**{"/qb": closed})) as site:
        crawled = crawl(tmp_path, site.url)
    assert crawled.reasons == {"/qb": "HTTP 429"} and len(site.asked("/qb")) == 1


def test_a_server_that_stops_answering_is_left_in_peace(tmp_path):
    with Site({"/": page("Welcome.", *map(word, range(150))), "*": lambda asked: None}) as site:
        site.routes["/robots.txt"] = robots("")
        crawled = crawl(tmp_path, site.url)
    assert sum(crawled.account.failed.values()) == 150 and len(site.log) < 50


def test_robots_txt_binds_every_start_url_though_slow_and_briefly_down(tmp_path):
    rules = in_turn(Reply(status=503), moved("/rules"))
    routes = {"/robots.txt": rules, "/rules": robots("\ufeffUser-agent: *\nDisallow: /q")}
    with Site(small_site(**routes)) as site:
        crawled = crawl(tmp_path, *(site.url + word(n) for n in range(5)), site.url)
    assert list(crawled.pages) == ["/"] and not site.asked("/q")


def test_nothing_is_fetched_while_robots_txt_stays_down(tmp_path):
    down = Reply(status=503, headers={"Retry-After": "3600"})
    with Site(small_site(**{"/robots.txt": down})) as site:
        with pytest.raises(HiersumError, match=r"robots.txt is unavailable \(HTTP 503\)"):
            crawl(tmp_path, site.url)
        assert site.log == site.asked("/robots.txt")


def test_headers_go_to_the_start_origin_and_nowhere_else(tmp_path, monkeypatch):
    monkeypatch.setenv("ORCHARD_LOGIN", f"Cookie: login={SECRET}")
    with Site() as site, Site({"*": page("Another host.")}) as other:
        site.routes = {
            "/robots.txt": robots(f"Sitemap: {other.url}map.xml"),
            "/": page("Welcome.", "/inner", Set_Cookie="theme=dark"),
            "/inner": page("Inside."),
            "/leave": moved(other.url + "there"),
        }
        flags = "--header", f"X-Token: {SECRET}", "--header-env", "ORCHARD_LOGIN", "--delay", 0
        done = command("crawl", site.url, site.url + "leave", "-o", tmp_path, *flags)
        assert {asked.headers["X-Token"] for asked in site.log} == {SECRET}
        assert site.asked("/inner")[0].headers["Cookie"] == f"login={SECRET}; theme=dark"
        assert other.asked("/there") and other.asked("/map.xml")
        assert not any(SECRET in str(asked.headers) for asked in other.log)
        assert SECRET not in done.stdout + done.stderr
        assert not any(SECRET.encode() in file.read_bytes() for file in tmp_path.iterdir())

        command("crawl", tmp_path)
        last = site.asked("/inner")[-1].headers
        assert SECRET in last["Cookie"] and "X-Token" not in last
    assert "/inner" in stored(tmp_path, site.url).pages


@pytest.mark.parametrize(
    ("source", "target", "allowed"),
    [
        (["93.184.215.14"], ["151.101.0.223"], True),
        (["93.184.215.14"], ["127.0.0.1"], False),
        (["93.184.215.14"], ["169.254.0.9"], False),
        (["93.184.215.14"], ["100.64.0.1"], False),
        (["93.184.215.14"], ["151.101.0.223", "10.0.0.5"], False),
        (["2606:2800:21f::1"], ["::ffff:192.168.1.1"], False),
        (["2606:2800:21f::1"], ["fd00::1"], False),
        (["93.184.215.14", "10.0.0.1"], ["10.0.0.5"], False),
        ([], ["::1"], False),
        (["10.0.0.1"], ["127.0.0.1"], True),
    ],
)
def test_a_public_host_may_not_send_us_to_a_private_one(source, target, allowed):
    assert may_send(source, target) == allowed


def own_authority(folder, address):
    """A server's TLS context, and the file of its self-signed certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Orchard")
    lifetime = now - timedelta(1), now + timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *lifetime)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))])
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "ca.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "ca.pem", folder / "key")
    return context, str(folder / "ca.pem")


def test_certificates_are_verified(tmp_path):
    context, ca_file = own_authority(tmp_path, "127.0.0.1")
    with Site(small_site(), tls=context) as site:
        with pytest.raises(HiersumError, match=r"certificate not trusted.*--ca-file"):
            crawl(tmp_path / "out", site.url)
        assert not site.log
        assert len(crawl(tmp_path / "out", site.url, ca_file=ca_file).pages) == 6


def test_a_certificate_must_name_the_host(tmp_path):
    context, ca_file = own_authority(tmp_path, "127.0.0.2")
    with Site(small_site(), tls=context) as site, pytest.raises(HiersumError, match="not trusted"):
        crawl(tmp_path / "out", site.url, ca_file=ca_file)
