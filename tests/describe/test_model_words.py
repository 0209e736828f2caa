"""Names and overviews by a language model, which a server on loopback plays."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from promises import check_names
from sites import read, themed
from support import command

from hiersum.describe.prompts import NAMING, grounded
from hiersum.errors import HiersumError
from hiersum.model.work import SERIAL
from hiersum.options import Invocation, Model, Settings, checked
from hiersum.pipeline.model_words import opening
from hiersum.pipeline.reuse import Reuse
from hiersum.pipeline.tree import build_tree
from hiersum.runtime import chat

SIZES = {"pear": 8, "plum": 7, "hazel": 6, "quince": 5}
KEY = "not-a-real-key"


def completion(text):
    return 200, json.dumps({"choices": [{"message": {"content": text}}]}).encode()


def sensible(number, messages):
    shown = messages[1]["content"].partition("pages:")[2].lower()
    fruit = next(name for name in SIZES if name in shown)
    is_name = messages[0]["content"] == NAMING
    return completion(f"All {fruit}s" if is_name else f"The {fruit} is grown. It came from Peru.")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        status, content = self.server.answer(len(self.server.asked), body["messages"])
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"], None))

    def log_message(self, format, *args):
        """Say nothing."""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv(chat.KEY_VARIABLE, f"{KEY}\n")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer = [], sensible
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


def writers(snapshot):
    return {topic.overview.written_by for topic in snapshot.root.walk()}


def test_a_model_writes_names_and_overviews_and_leaves_the_quotations(site, server):
    ours, theirs = build(site), build(site, server.url + "/v1/")
    assert names(theirs) == [(f"All {fruit}s", "model") for fruit in SIZES]
    assert (theirs.root.name, theirs.root.named_by) == (ours.root.name, "hiersum")
    for one, other in zip(ours.root.walk(), theirs.root.walk(), strict=True):
        assert (one.label, one.summary) == (other.label, other.summary)
        assert one.overview.subjects == other.overview.subjects
    pears = theirs.root.children[0]
    assert (pears.overview.text, pears.overview.written_by) == ("The pear is grown.", "model")
    assert set(pears.overview.sources) == {page.url for page in pears.pages}

    path, authorization, body = server.asked[0]
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert pears.pages[0].title in body["messages"][-1]["content"]
    assert "All pears: The pear is grown." in server.asked[-1][2]["messages"][-1]["content"]


def test_only_what_has_changed_or_went_unanswered_is_asked(site, server):
    server.answer = lambda n, messages: (500, b"") if n == 2 else sensible(n, messages)
    first = build(site, server.url, rename={"t2": "Mine"})
    assert names(first)[:2] == [("All pears", "model"), ("Mine", "user")]
    assert (len(server.asked), first.answered_by) == (8, "")
    second = build(site, server.url, first, rename={"t2": "Mine"})
    assert (len(server.asked), second.answered_by, writers(second)) == (9, "tiny", {"model"})
    assert build(site, last=second, rename={"t2": "Mine"}).root == second.root

    grown = read(themed(SIZES | {"pear": 9}, "{theme}/{number}"))
    pears, plums, *_ = build(grown, last=second, rename={"t2": "Mine"}).root.children
    assert (pears.name, pears.overview.written_by) == ("All pears", "hiersum")
    assert plums.overview.written_by == "model"
    assert writers(build(grown, server.url, second, rename={"t2": "Mine"})) == {"model"}
    assert len(server.asked) == 11


def test_a_models_name_outlasts_the_users(site, server):
    hidden = build(site, last=build(site, server.url), rename={"t1": "Mine"})
    assert names(hidden)[0] == ("Mine", "user")
    assert names(build(site, last=hidden))[0] == ("All pears", "model")


def test_a_name_is_data(site, server, caplog):
    answers = ['<think>Hm.\n</think>\n**"Tree\x1b fruit."**', "tree fruit", "A\nB", "Top 987"]
    server.answer = lambda number, _: completion(answers[(number - 1) // 2 % 4])
    named = build(site, server.url)
    assert names(named) == [("Tree fruit", "model"), *names(build(site))[1:]]
    check_names(named.root)
    assert "left 5 topics with some of our own words" in caplog.text


@pytest.mark.parametrize(
    ("sentence", "stays"),
    [
        ("Pears from Kent cost $4.50 in May.", True),
        ("Readers learn how pears are sold.", True),
        ("Pears cost $4.", False),
        ("There are fifty kinds of pear.", False),
        ("Pears are also sold in Devon.", False),
        ("Tesco sells the pears.", False),
        ("Order pears at shop.example now.", False),
        ("I am sorry, but I cannot help.", False),
        ("Pears are sold and", False),
    ],
)
def test_a_sentence_may_add_no_figure_or_name(sentence, stays):
    evidence = "Pear prices: In May a pear from Kent is sold for $4.50."
    assert grounded(sentence, evidence, "en", 2) == (sentence if stays else "")


@pytest.mark.parametrize(
    ("answer", "requests", "warning"),
    [
        ((302, b""), 1, "redirects"),
        ((401, f"Bad key {KEY}".encode()), 1, "(Bad key …); set HIERSUM_MODEL_KEY"),
        ((404, b'{"error": "no model tiny"}'), 1, "(no model tiny)"),
        ((400, b'{"error": {"message": "too\\u001b long"}}'), 3, "HTTP 400 (too long)"),
        ((503, b""), 1 + len(chat.WAITS), "stayed busy"),
        ((99, b""), 1, "gave no answer"),
        ((200, b"<html>"), 3, "no chat completion"),
        (completion(None), 3, "no chat completion"),
    ],
)
def test_our_words_stand_when_the_server_fails(site, server, caplog, answer, requests, warning):
    server.answer = lambda *_: answer
    built = build(site, server.url)
    assert {by for _, by in names(built)} == writers(built) == {"hiersum"}
    assert [path for path, _, _ in server.asked] == ["/v1/chat/completions"] * requests
    [message] = caplog.messages
    assert warning in message
    assert KEY not in message


def test_a_busy_server_is_waited_for_and_may_answer_in_parts(server):
    parts = [{"type": "thinking", "text": "Hm."}, {"type": "text", "text": "Pears cost $5. "}]
    answers = [(429, b""), (503, b""), completion([*parts, {"text": "Pears cost $6."}])]
    server.answer = lambda number, _: answers[number - 1]
    assert opening("Pears: $4 is now $5", Model("tiny", server.url)) == "Pears cost $5."


@pytest.mark.parametrize("url", [None, "localhost:1", f"http://me:{KEY}@localhost:1/v1"])
def test_a_model_without_a_usable_url_is_refused(url):
    with pytest.raises(HiersumError, match="model") as raised:
        checked(Settings, {"model": "tiny", "model_url": url}, "hiersum.toml")
    assert KEY not in str(raised.value)


def test_the_flags_hold_for_one_run_and_the_settings_for_all(server, tmp_path):
    folder, workspace = tmp_path / "site", tmp_path / "workspace"
    folder.mkdir()
    for path, markup in themed({"pear": 3}).items():
        (folder / path).write_text(markup)
    command("run", folder, "-o", workspace, "--model", "tiny", "--model-url", server.url)
    settings = workspace / "hiersum.toml"
    assert (len(server.asked), "tiny" in settings.read_text()) == (1, False)

    with settings.open("a") as file:
        file.write(f'model = "other"\nmodel_url = "{server.url}"\n')
    command("build", workspace)
    command("run", workspace)
    assert [body["model"] for _, _, body in server.asked] == ["tiny", "other"]
    assert not any(KEY.encode() in file.read_bytes() for file in workspace.iterdir())
