"""Notices, to a real SMTP server and a webhook on loopback."""

import email
import html
import json
import os
import shutil
import socket
from contextlib import suppress
from email.policy import default
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from support import EXAMPLE, command
from web import Reply, Site, page, word

import hiersum
from hiersum.runtime.notices import Notice, send

SECRET = "hunter-two-2"
OFFER = "<p>{}A perch of ash costs £{}.</p></main>"


@pytest.fixture
def mail():
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            self.append(email.message_from_bytes(envelope.content, policy=default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=port)
    server.start()
    inbox.url = f"mailto://127.0.0.1:{port}?from=a@example.org&to=b@example.org"
    yield inbox
    server.stop()


@pytest.fixture
def hook(monkeypatch):
    def take(asked):
        hook.taken += [json.loads(asked.body)["message"]] * (hook.status == 200)
        return Reply(SECRET.encode(), hook.status)

    with Site({f"/{SECRET}": take}) as site:
        monkeypatch.setenv("HOOK", site.url + SECRET)
        yield (hook := SimpleNamespace(taken=[], status=200))


@pytest.fixture
def shop(tmp_path):
    """Edit the site, and run."""
    site = shutil.copytree(EXAMPLE / "hens", tmp_path / "site")
    text = (site / "perches.html").read_text()

    def run(price, opening="", **settings):
        (site / "perches.html").write_text(text.replace("</main>", OFFER.format(opening, price)))
        hiersum.run(site, tmp_path / "ws", **settings)

    return run


def test_each_target_gets_each_piece_of_news_once(shop, mail, hook, caplog, tmp_path):
    caplog.set_level("DEBUG")
    shop(12, notify=["env:HOOK", mail.url], notify_kinds=["price"])
    shop(12, "Oak lasts longer than pine in a damp coop. ")
    assert not mail and not hook.taken

    hook.status = 500
    shop(14)
    assert "env:HOOK must wait for the next run" in caplog.text and "500" in caplog.text
    hook.status = 200
    shop(14)
    shop(14)
    [message], [text] = mail, hook.taken
    assert message["Subject"].startswith("News of") and message["To"] == "b@example.org"
    for body in (text, html.unescape(message.get_body("html").get_content())):
        assert "£12" in body and "£14" in body and "Oak" not in body

    assert SECRET not in caplog.text
    assert not any(SECRET.encode() in file.read_bytes() for file in (tmp_path / "ws").iterdir())


def test_a_pages_words_stay_text(shop, mail, hook):
    opening = "&lt;b&gt;*a*](x) &lt;!here&gt; @here "
    shop(12, opening, notify=["env:HOOK", mail.url])
    shop(14, opening)
    [message], [text] = mail, hook.taken
    assert "here" in text
    assert not any(markup in text for markup in ("@here", "<!here", "*a*", "]("))
    assert "&lt;b&gt;" in message.get_body("html").get_content()


def test_no_mention_hides_in_a_word_or_a_url(hook):
    send(
        Notice("News", "a@everyone https://a.test/@here _b_ https://a.test/@ann/_c", ""), "env:HOOK"
    )
    marked = hook.taken[0].replace("\N{ZERO WIDTH SPACE}", "!")
    assert marked == "a@!everyone https://a.test/@!here _!b_ https://a.test/@ann/_c"


def test_a_site_that_starts_to_fail_is_told_of_once(mail, hook, tmp_path):
    def run(*failing):
        site.routes = pages | dict.fromkeys(failing, Reply(status=403))
        with suppress(hiersum.HiersumError):
            hiersum.run(site.url, tmp_path / "bees", delay=0, notify=["env:HOOK", mail.url])
        return [message["Subject"].removeprefix("hiersum: bees was ") for message in mail]

    pages = {f"/{n}": page(" ".join(word(20 * n + m) for m in range(20))) for n in range(4)}
    pages["/"] = page("Welcome to the orchard.", *pages)
    with Site() as site:
        assert run() == []
        assert run(*pages) == run(*pages) == ["not read"]
        assert run()[1:] == run("/1")[1:] == ["read"]
        assert run("/1")[2:] == ["read only in part"]
    assert len(hook.taken) == 3 and "HTTP 403" in hook.taken[0]


def test_the_set_up_can_be_tried(shop, mail, hook, tmp_path, monkeypatch):
    typed = os.environ["HOOK"].replace("http", "json")
    monkeypatch.setenv("ODD", f"nonsense://{SECRET}")
    shop(12, notify=["env:HOOK", mail.url, "env:UNSET", "env:ODD", typed])
    done = command("notify", tmp_path / "ws", "--test", code=1)
    assert [line.rpartition(": ")[2][:18] for line in done.stdout.splitlines()] == [
        *("sent.", "sent.", "the variable UNSET", "Apprise cannot use", "sent."),
    ]
    assert (len(mail), len(hook.taken)) == (1, 2) and SECRET not in done.stdout + done.stderr


@pytest.mark.parametrize("url", ["slack://{}/a/b", "mailto://ann:{}@a.test", "json://a.test?t={}"])
def test_a_url_that_may_hold_a_secret_is_kept_out_of_the_settings(tmp_path, url):
    with pytest.raises(hiersum.HiersumError, match="env:NAME") as refusal:
        hiersum.run(EXAMPLE, tmp_path / "ws", notify=url.format(SECRET))
    assert SECRET not in str(refusal.value) and not any(tmp_path.iterdir())
