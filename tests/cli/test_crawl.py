import json

import pytest
from services import free_port
from support import command
from web import Reply, Site, page, robots


def records(*arguments):
    return [json.loads(line) for line in command("pages", *arguments).stdout.splitlines()]


def test_a_crawl_gives_its_account_and_its_pages(tmp_path):
    routes = {"/": page("Pears ripen indoors.", "/lost", "/next"), "/next": page("Plums.", "/far")}
    with Site(routes) as site:
        done = command("crawl", site.url, "-o", tmp_path, "--delay", 0, "--max-depth", 1)
    assert "2 fetched, 0 unchanged, 1 skipped, 1 failed" in done.stderr
    assert f"'hiersum pages {tmp_path} --skipped' lists them." in done.stderr
    assert "1 failed: HTTP 404" in done.stderr and "--max-depth cut the crawl short" in done.stderr
    home, _ = records(tmp_path)
    assert list(home)[:4] == ["url", "title", "language", "text"]
    assert home["url"] == site.url and "Pears ripen indoors." in home["text"]
    assert records(tmp_path, "--skipped")[1] == {
        "url": site.url + "lost",
        "state": "failed",
        "reason": "HTTP 404",
        "status": 404,
        "referrer": site.url,
        "code": "http_error",
        "target": None,
    }


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({"/robots.txt": robots("User-agent: *\nDisallow: /")}, "forbidden by robots.txt"),
        ({"*": Reply(status=401)}, "log in with --header"),
        ({"/": Reply(b"<title>App</title><div></div><script src=a.js></script>")}, "JavaScript"),
    ],
)
def test_a_site_that_gives_nothing_gets_one_line(tmp_path, routes, cause):
    with Site(routes) as site:
        done = command("crawl", site.url, "-o", tmp_path, "-q", "--render", "never", code=1)
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_a_server_that_is_down_gets_one_line(tmp_path):
    done = command("crawl", f"http://127.0.0.1:{free_port()}/", "-o", tmp_path, "-q", code=1)
    assert "connection refused" in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--header", "sesame"], "'Name: value'"),
        (["--header", "A: sesame\r\nB: 2"], "'Name: value'"),
        (["--header-env", "NO_SUCH_VARIABLE"], "is not set"),
        (["--header-env", "A: sesame"], "not its value"),
        (["--ca-file", __file__], "holds no certificate"),
        (["--urls", "no-such-list"], "cannot be read"),
    ],
)
def test_a_bad_flag_is_refused_before_any_request(tmp_path, flags, cause):
    with Site() as site:
        done = command("crawl", site.url, "-o", tmp_path, *flags, code=1)
    assert cause in done.stderr and "sesame" not in done.stderr and not site.log
    assert not any(b"sesame" in file.read_bytes() for file in tmp_path.iterdir())
