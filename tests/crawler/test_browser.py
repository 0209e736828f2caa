"""One site that is drawn by scripts, crawled with a real browser, and again after its edits."""

import select
import socket
from types import SimpleNamespace

import pytest
from authority import own_authority
from patched import patch_crawler
from scripted import data, need_browser, script, shell, showing
from web import Reply, Site, crawl, moved, page, robots

SECRET = "hunter-two-2"
PLUMS = "Plums are picked in August, when they come away from the twig at a touch."
PEARS = "Pears are picked hard, and ripen on a shelf within a fortnight or so."
ONLY_ONE_ADDRESS_IS_PUBLIC = """
    from hiersum import urls
    urls.is_public = "127.0.0.1".__eq__
"""
FOR_A_BUSY_MACHINE = """
    from hiersum.crawler.browser import tab
    tab.MAX_SETTLE_SECONDS = tab.MAX_ANSWER_SECONDS = 100
"""
ROUTER = """
    if (location.hash === "#/p") history.replaceState(null, "", "#/plums");
    const route = location.hash.slice(2) || "home";
    const answer = await fetch(`/api/${route}`);
    const text = answer.ok ? await answer.text() : "Sorry.";
    const footer = `<footer>${"Small print. ".repeat(40)}</footer>`;
    document.getElementById("app").innerHTML = text + footer;
"""
PARTS = """
    customElements.define("fruit-card", class extends HTMLElement {
        connectedCallback() {
            this.attachShadow({mode: "open"}).innerHTML = "<p>Before <slot></slot> after.</p>";
        }
    });
    show("<fruit-card>quince<i slot=none>Unslotted.</i></fruit-card><iframe src=/frame></iframe>");
    show("<iframe src=/cellar/frame></iframe><iframe src=OTHER/frame></iframe>");
    show("<div style='height: 9000px'></div><p id=lazy></p>");
    new IntersectionObserver(([seen]) => {
        if (seen.isIntersecting) document.getElementById("lazy").append("Far below.");
    }).observe(document.getElementById("lazy"));
    const json = {"Content-Type": "application/json"};
    const body = JSON.stringify({query: "{fruit}"});
    const posted = await get("/graphql", {method: "POST", headers: json, body});
    const {origin} = await import("/latest.js");
    const shared = await get("OTHER/shared");
    const own = await get("OTHER/own").catch(() => "Not shared.");
    document.cookie = "drawn=yes";
    const cookie = await get("/cookie");
    const late = () => document.body.append(posted, origin, shared, own, cookie, "Late.");
    setTimeout(late, 900);
"""
PRYING = """
    show(`<p>It pries.</p><img src=/never.png><video src=/never.mp4 autoplay></video>
        <style>@font-face {font-family: f; src: url(/never.woff)} p {font-family: f}</style>
        <link rel=prefetch href=/never/prefetch><link rel=preconnect href=PRIVATE>
        <iframe src=PRIVATE></iframe><iframe src=FILE></iframe>
        <form action=/never/form><button>Buy</button></form>
        <form action=/never/post method=post></form>`);
    document.querySelector("button").click();
    document.forms[1].submit();
    open("/never/popup");
    navigator.sendBeacon("/never/beacon");
    new EventSource("/never/events");
    new WebSocket("PRIVATE".replace("http", "ws"));
    new WebSocket(`wss://${location.host}/never/socket`);
    navigator.serviceWorker.register("/never/worker.js").catch(() => {});
    new Worker(URL.createObjectURL(new Blob(["fetch('PRIVATE'); new WebSocket('PRIVATE')"])));
    const frame = document.body.appendChild(document.createElement("iframe")).contentWindow;
    if (frame.RTCPeerConnection) {
        const peer = new frame.RTCPeerConnection({iceServers: [{urls: "stun:STUN"}]});
        peer.createDataChannel("");
        await peer.setLocalDescription();
    }
    await Promise.allSettled([
        get("PRIVATE"), get("/bounce"), get("FILE"), get("/never/delete", {method: "DELETE"}),
        get("/never/order", {method: "POST", body: new URLSearchParams("pears=2")}),
        get("/never/like", {method: "POST", headers: {"Content-Type": "text/json"}, body: "{}"}),
    ]);
    alert("Done.");
    document.body.append("It got to its end.");
"""


def routes(places):
    def filled(code):
        for name, place in places.items():
            code = code.replace(name, place)
        return code

    links = "#/plums #/pears #/p #/lost /parts /prying /gate /onward /cellar/page /static"
    menu = "".join(f'<a href="{link}">{link}</a>' for link in links.split())
    anchors = '<h2 id="when">When</h2><a href="#/plums?id=when">§</a><a href="#/pears?id=how">§</a>'
    gate = """
        if (document.cookie.includes("gate=open")) show("The gate is open.");
        else { document.cookie = "gate=open"; location.reload(); }
    """
    return {
        "/robots.txt": robots("User-agent: *\nDisallow: /api/\nDisallow: /cellar/"),
        "/": Reply(
            b'<div id="app"></div><script type="module" src="/app.js"></script>', 200, {"ETag": "1"}
        ),
        "/app.js": script(ROUTER),
        "/api/home": data(f"<p>Welcome to the orchard.</p>{menu}"),
        "/api/plums": data(f"<p>{PLUMS}</p>{anchors}"),
        "/api/pears": data(f"<p>{PEARS}</p>"),
        "/parts": shell(filled(PARTS)),
        "/frame": shell(showing("<p>Framed. <a href='static'>x</a></p>")),
        "/graphql": lambda asked: data(f"Asked by {asked.method}."),
        "/latest.js": moved("/v2/index.js"),
        "/v2/index.js": script('export {origin} from "./origin.js"'),
        "/v2/origin.js": script('export const origin = "From a moved module."'),
        "/cookie": lambda asked: data(f"Cookie: {asked.headers['Cookie']}."),
        "/prying": shell(filled(PRYING)),
        "/bounce": moved(places["PRIVATE"]),
        "/gate": shell(gate, **{"Content-Disposition": "attachment"}),
        "/onward": shell('location.replace("/static")'),
        "/static": page("A page that needs no scripts."),
    }


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    need_browser()
    folder = tmp_path_factory.mktemp("orchard")
    (folder / "diary.html").write_text("<p>Dear diary.")
    tls, ca_file = own_authority(folder / "authority")
    others = {"/shared": data("Shared.", **{"Access-Control-Allow-Origin": "*"}), "*": data("Own.")}
    with (
        Site(tls=tls) as site,
        Site(others) as other,
        socket.create_server(("127.0.0.2", 0)) as private,
        socket.socket(type=socket.SOCK_DGRAM) as stun,
        pytest.MonkeyPatch.context() as monkeypatch,
    ):
        stun.bind(("127.0.0.2", 0))
        places = {
            "OTHER/": other.url,
            "PRIVATE": "http://{}:{}/".format(*private.getsockname()),
            "STUN": "{}:{}".format(*stun.getsockname()),
            "FILE": (folder / "diary.html").as_uri(),
        }
        site.routes = routes(places)
        patch_crawler(monkeypatch, ONLY_ONE_ADDRESS_IS_PUBLIC + FOR_A_BUSY_MACHINE)
        options = {"headers": [f"X-Token: {SECRET}"], "ca_file": str(ca_file)}
        first = crawl(folder / "out", site.url, **options)
        log = list(site.log)

        site.routes["/api/plums"] = data(f"<p>{PLUMS.replace('August', 'September')}</p>")
        site.routes["/api/pears"] = Reply(status=503)
        only_routes = {"exclude": ["#/p", "parts", "prying", "gate", "onward"]}
        second = crawl(folder / "out", site.url, **options, **only_routes)
        reached = select.select([private, stun], [], [], 0)[0]
    return SimpleNamespace(first=first, second=second, log=log, other=other, reached=reached)


@pytest.mark.parametrize(
    ("url", "text"),
    [
        ("/", "Welcome to the orchard."),
        ("/#/plums", PLUMS),
        ("/#/pears", PEARS),
        ("/parts", "Before <slot>quince</slot> after."),
        ("/parts", "Framed."),
        ("/parts", "Far below."),
        ("/parts", "Asked by POST."),
        ("/parts", "From a moved module."),
        ("/parts", "Shared.Not shared."),
        ("/parts", "Cookie: drawn=yes."),
        ("/parts", "Late."),
        ("/prying", "It got to its end."),
        ("/gate", "The gate is open."),
        ("/static", "needs no scripts"),
    ],
)
def test_what_scripts_draw_is_held_once(orchard, url, text):
    assert orchard.first.holding(text) == [url]


@pytest.mark.parametrize("text", ["Unslotted.", "Own.", "Dear diary.", "<script"])
def test_what_is_not_the_pages_own_is_not_held(orchard, text):
    assert not orchard.first.holding(text)


def test_all_else_has_its_reason(orchard):
    codes = {url: skipped.code for url, skipped in orchard.first.skipped.items()}
    ours = {url: code for url, code in codes.items() if "frame" not in url}
    assert ours == {
        "/#/p": "canonical",
        "/#/lost": "soft_404",
        "/onward": "redirect",
        "/cellar/page": "robots",
    }


def test_a_page_may_only_read(orchard):
    assert not [asked.path for asked in orchard.log if asked.path.startswith(("/never", "/cellar"))]


def test_no_way_leads_to_a_private_address(orchard):
    assert "/bounce" in [asked.path for asked in orchard.log] and not orchard.reached


def test_headers_go_with_every_request_to_the_start_origin_alone(orchard):
    assert {asked.headers["X-Token"] for asked in orchard.log} == {SECRET}
    assert {asked.path for asked in orchard.other.log} == {"/shared", "/own"}
    assert not any(SECRET in str(asked.headers) for asked in orchard.other.log)
    agents = {asked.headers["User-Agent"] for asked in orchard.log + orchard.other.log}
    assert [agent.partition("/")[0] for agent in agents] == ["hiersum"]


def test_a_shared_script_is_fetched_once(orchard):
    assert [asked.path for asked in orchard.log].count("/app.js") == 1


def test_an_edit_is_found_behind_an_unchanged_shell(orchard):
    assert orchard.second.holding("picked in September") == ["/#/plums"]
    assert orchard.second.account.fetched == 1


def test_a_page_whose_data_fails_keeps_its_last_copy(orchard):
    assert orchard.second.holding(PEARS) == ["/#/pears"]
    assert orchard.second.skipped["/#/pears"].state == "kept"
