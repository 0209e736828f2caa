"""Redirect maps, as nginx and Apache obey them."""

import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import unquote

import pytest
from services import eventually, free_port
from support import missing

from hiersum.compare import Comparison, Page, Site, redirect_map
from hiersum.compare.records import Pair, Topics

OLD, NEW = "https://example.org", "https://staging.example.org"
MOVED = {
    "/a.html": "/b/",
    "/caf%C3%A9/men%C3%BC": "/caf%C3%A9",
    "/two%20words": "/with%20space",
    "/c++(1)*;$uri": "/price$1&co",
    "/say%22%7D%5C%23%25": "/100%25",
    "/latin%E9": "/b/",
    "/line%0Abreak": "/b/",
    "/show.php?id=3": "/three",
    "/show.php?id=$4&q=%C3%A9+x": "/item?no=4",
    "/show.php": "/shop",
    "/docs/index.php": "/docs/",
    "/app": "/#/start",
    "/plan.pdf#page=1": "/files/plan.pdf#page=1",
}
PAIRS = [
    *(Pair(OLD + old, [NEW + new], True, [], []) for old, new in MOVED.items()),
    Pair(f"{OLD}/same", [f"{NEW}/same/"], True, [], []),
    Pair(f"{OLD}/left", [f"{NEW}/right"], True, [], []),
    Pair(f"{OLD}/right", [f"{NEW}/left"], True, [], []),
    Pair(f"{OLD}/#/route", [f"{NEW}/three"], True, [], []),
    Pair(f"{OLD}/unsure", [f"{NEW}/b/"], False, [f"{NEW}/shop"], []),
    Pair(f"{OLD}/show.php?id=30", [], False, [f"{NEW}/"], []),
]
UNTOUCHED = [
    *("/", "/same", "/same/", "/left", "/right", "/unsure", "/show.php?id=30"),
    *("/aXhtml", "/a.html/more", "/x/a.html", "/cc(1);$uri", "/b/", "/docs/"),
]
CONFIGURATIONS = {
    "nginx": """
        daemon off; master_process off; pid {0}/pid; events {{}}
        http {{
            access_log off; client_body_temp_path {0}; proxy_temp_path {0};
            fastcgi_temp_path {0}; uwsgi_temp_path {0}; scgi_temp_path {0};
            server {{ listen 127.0.0.1:{1}; root {0}; include {0}/rules; }}
        }}""",
    "apache": """
        LoadModule mpm_prefork_module /usr/lib/apache2/modules/mod_mpm_prefork.so
        LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
        LoadModule rewrite_module /usr/lib/apache2/modules/mod_rewrite.so
        ServerName 127.0.0.1
        Listen 127.0.0.1:{1}
        PidFile {0}/pid
        ErrorLog {0}/log
        DocumentRoot {0}
        Include {0}/rules""",
}
COMMANDS = {
    "nginx": ["/usr/sbin/nginx", "-e", "stderr", "-c"],
    "apache": ["/usr/sbin/apache2", "-X", "-f"],
}


def rules_for(server):
    aliases = {f"{OLD}/older": f"{OLD}/a.html", f"{OLD}/shop": f"{OLD}/a.html"}
    old = Site([Page(pair.old, "") for pair in PAIRS], None, {}, aliases)
    new = Site([Page(url, "") for pair in PAIRS for url in pair.new], None, {})
    return list(redirect_map(Comparison(PAIRS, [], Topics([], [])), old, new, server))


@contextmanager
def running(server, folder):
    if not Path(COMMANDS[server][0]).exists():
        missing(f"needs {server}")
    port = free_port()
    (folder / "rules").write_text("\n".join(rules_for(server)) + "\n", encoding="utf-8")
    (folder / "conf").write_text(CONFIGURATIONS[server].format(folder, port) + "\n")

    def listens():
        assert process.poll() is None, "the rules were refused"
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    def target_of(path):
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", path)
            answer = connection.getresponse()
            location = answer.getheader("Location", "").removeprefix(f"http://127.0.0.1:{port}")
            return location if answer.status == 301 else None

    with subprocess.Popen([*COMMANDS[server], folder / "conf"], start_new_session=True) as process:
        try:
            eventually(listens)
            yield target_of
        finally:
            process.kill()


@pytest.mark.parametrize("server", COMMANDS)
def test_a_server_sends_each_moved_page_to_its_successor_in_one_step(server, tmp_path):
    with running(server, tmp_path) as target_of:
        for old, new in MOVED.items():
            target = target_of(old.partition("#")[0])
            assert unquote(target or "") == unquote(new.removesuffix("#page=1")), old
            assert target_of(target.partition("#")[0]) is None
        assert target_of("/older") == "/b/"
        assert target_of("/a.html?utm_source=x") == "/b/?utm_source=x"
        assert target_of("/caf%c3%a9/men%c3%bc") == "/caf%C3%A9"
        assert [path for path in UNTOUCHED if target_of(path)] == []


def test_netlify_gets_only_rules_that_it_takes_literally():
    lines = rules_for("netlify")
    rules = [line for line in lines if line and not line.startswith("#")]
    assert {"/a.html /b/ 301", "/older /b/ 301", "/show.php id=3 /three 301!"} <= set(rules)
    assert not [rule for rule in rules if "*" in rule or rule.startswith("/show.php /")]
    assert {"#   /unsure  /b/ or /shop", "#   /show.php?id=30", "#   /left  /right"} <= set(lines)
