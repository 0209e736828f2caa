"""Names by a language model, which a server on loopback plays."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from promises import check_names
from sites import read, themed

from hiersum.model.work import SERIAL
from hiersum.options import Invocation, Settings
from hiersum.pipeline.reuse import Reuse
from hiersum.pipeline.tree import build_tree
from hiersum.runtime import chat

SIZES = {"pear": 8, "plum": 7, "hazel": 6, "quince": 5}
KEY = "not-a-real-key"


def completion(text):
    return 200, json.dumps({"choices": [{"message": {"content": text}}]}).encode()


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        status, content = self.server.answer(len(self.server.asked))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"], None))

    def log_message(self, format, *args):
        """Say nothing."""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv(chat.KEY_VARIABLE, f"{KEY}\n")
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        server.asked, server.answer = [], lambda number: completion(f"Name {number}")
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def site():
    return read(themed(SIZES, "{theme}/{number}"))


def build(site, url=None, last=None, **settings):
    invocation = Invocation(model=url and "tiny", model_url=url)
    reuse = last and Reuse(last, keeps_shape=True)
    return build_tree(site, Settings(**settings), invocation, SERIAL, reuse)


def names(snapshot):
    return [(topic.name, topic.named_by) for topic in snapshot.root.children]


def test_a_model_names_the_topics_and_leaves_the_quotations(site, server):
    ours, theirs = build(site), build(site, server.url + "/v1/")
    assert names(theirs) == [(f"Name {number}", "model") for number in (1, 2, 3, 4)]
    assert (theirs.root.name, theirs.root.named_by) == (ours.root.name, "hiersum")
    for one, other in zip(ours.root.walk(), theirs.root.walk(), strict=True):
        assert (one.label, one.summary) == (other.label, other.summary)
    path, authorization, body = server.asked[0]
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert ours.root.children[0].pages[0].title in body["messages"][-1]["content"]


def test_only_new_topics_are_asked_about_and_the_names_last(site, server, caplog):
    first = build(site, server.url, rename={"t2": "Mine"})
    assert names(first)[:3] == [("Name 1", "model"), ("Mine", "user"), ("Name 2", "model")]
    assert names(build(site, last=first, rename={"t2": "Mine"})) == names(first)

    hidden = build(site, last=first, rename={"t1": "Mine"})
    assert names(hidden)[0] == ("Mine", "user")
    assert names(build(site, server.url, hidden))[0] == ("Name 1", "model")
    assert len(server.asked) == 3
    assert "No topic is new" in caplog.text

    grown = read(themed(SIZES | {"fig": 4}, "{theme}/{number}"))
    assert names(build(grown, server.url, first, rename={"t2": "Mine"}))[-1] == ("Name 4", "model")
    assert len(server.asked) == 4


def test_an_answer_is_data(site, server, caplog):
    answers = ['<think>Hm.\n</think>\n**"Tree\x1b fruit."**', "tree fruit", "A\nB", "word " * 9]
    server.answer = lambda number: completion(answers[number - 1])
    named = build(site, server.url)
    assert names(named) == [("Tree fruit", "model"), *names(build(site))[1:]]
    check_names(named.root)
    assert "no name for 3 topics" in caplog.text


@pytest.mark.parametrize(
    ("answer", "requests", "warning"),
    [
        ((302, b""), 1, "redirects"),
        ((401, KEY.encode()), 1, chat.KEY_VARIABLE),
        ((500, b""), 3, "HTTP 500"),
        ((200, b"<html>"), 3, "no chat completion"),
        (completion(None), 3, "no chat completion"),
    ],
)
def test_our_names_stand_when_the_server_fails(site, server, caplog, answer, requests, warning):
    server.answer = lambda number: answer
    assert {by for _, by in names(build(site, server.url))} == {"hiersum"}
    assert [path for path, _, _ in server.asked] == ["/v1/chat/completions"] * requests
    assert warning in caplog.text
    assert KEY not in caplog.text


def test_a_server_that_hangs_up_or_is_misspelt_is_given_up(server):
    server.answer = lambda number: (99, b"")
    for url in (server.url, server.url[7:], server.url.replace("//", f"//me:{KEY}@")):
        with pytest.raises(chat.UnusableServerError, match="--model-url") as raised:
            chat.ask("tiny", url, "", "")
        assert KEY not in str(raised.value)
    assert len(server.asked) == 1
