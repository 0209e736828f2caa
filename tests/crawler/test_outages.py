"""A login that expires, or a firewall, must not be taken for the end of a site."""

import shutil
from itertools import chain
from uuid import NAMESPACE_URL, uuid5

import pytest
from web import Reply, Site, crawl, moved, page, robots, stored, word

from hiersum.errors import HiersumError

PUBLIC = {f"/{name}": page(f"Our {name} notice may be read by all.") for name in ("terms", "help")}
FORM = page("Please sign in to the orchard.", *PUBLIC)


def essay(number):
    return " ".join(word(10 * number + n) for n in range(10))


def members(folder="", suffix=""):
    essays = {f"{folder}/{word(n)}{suffix}": page(essay(n)) for n in range(1, 13)}
    return {f"{folder}/": page(essay(0), *essays, *PUBLIC), **essays}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    with Site({**members(), **PUBLIC}) as site, Site({"*": FORM}) as site.other:
        folder = tmp_path_factory.mktemp("outages")
        yield site, folder, crawl(folder, site.url)


@pytest.fixture
def again(first, tmp_path):
    """Crawl once more, with these routes."""
    site, folder, _ = first
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)

    def crawl_again(routes, **options):
        site.routes = {"/robots.txt": robots("User-agent: *\nDisallow: /sso"), **PUBLIC, **routes}
        return crawl(tmp_path, site.url, **options)

    return crawl_again


def firewall(asked):
    request = uuid5(NAMESPACE_URL, asked.path)
    return page(f"Access to {asked.path} is denied. Quote {request} when you write to us. " * 3)


def members_only(asked):
    title = " ".join(f"{word(n)}{asked.path.strip('/')}" for n in range(5))
    return Reply(f"<title>{title}</title><h1>{title}</h1><p>Sign in to read on.".encode())


def to_login(asked):
    return moved(f"/login?next={asked.path}")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (moved("/login"), r"led to http://\S+/login\)"),
        (to_login, r"led to http://\S+/login\)"),
        (moved("/sso/start"), r"led to http://\S+/sso/start\)"),
        (firewall, 'showed "Access to'),
        (members_only, 'showed "Sign in to read on'),
        (Reply(status=403), "HTTP 403"),
        (moved("/blocked"), "HTTP 404"),
    ],
    ids=["login", "way back", "not for robots", "firewall", "title left", "403", "lost notice"],
)
def test_a_barrier_fails_the_crawl_though_public_pages_remain(
    first, again, tmp_path, answer, cause
):
    barred = dict.fromkeys([*members(), "*"], answer)
    with pytest.raises(HiersumError, match=f"13 of 15 pages .*{cause}.*--fresh"):
        again({**barred, "/login": FORM, "/blocked": Reply(status=404)})
    assert stored(tmp_path, first[0].url) == first[2]


def test_a_login_on_another_host_is_no_move(first, again):
    with pytest.raises(HiersumError, match=r"of 15 pages .*outside where the start URL"):
        again({"*": moved(first[0].other.url + "login")})


def test_a_quick_run_sees_a_barrier_too(again):
    with pytest.raises(HiersumError, match="Access to"):
        again({"*": firewall}, quick=True)


def test_a_quick_run_sees_a_barrier_behind_public_lists(tmp_path):
    lists = {f"/{word(n)}/": [f"/{word(n)}/{word(m)}" for m in range(8)] for n in range(10)}
    public = {"/": page("Welcome.", *lists)} | {url: page(url, *lists[url]) for url in lists}
    private = {url: page(essay(n)) for n, url in enumerate(chain(*lists.values()))}
    with Site(public | private) as site:
        crawl(tmp_path, site.url)
        site.routes = public | dict.fromkeys(private, Reply(status=401))
        with pytest.raises(HiersumError, match="HTTP 401"):
            crawl(tmp_path, site.url, quick=True)


def test_fresh_believes_a_barrier_only_after_it_has_been_reported(again):
    routes = {"*": to_login, "/login": FORM}
    with pytest.raises(HiersumError, match="--fresh"):
        again(routes, fresh=True)
    assert len(again(routes, fresh=True).pages) == 3
    assert len(again(routes).pages) == 3


def test_a_redesign_with_new_addresses_is_no_outage(again):
    footer = f"<footer>{' '.join(map(word, range(500, 900)))}</footer>".encode()
    new = {path: Reply(reply.body + footer) for path, reply in members(suffix="/").items()}
    crawled = again({**{path.rstrip("/"): moved(path) for path in new}, **new})
    assert len(crawled.pages) == 15 and len(crawled.holding("<footer>")) == 13


def test_a_site_may_move_to_another_host(first, again):
    with Site({**members(), **PUBLIC}) as new:
        crawled = again({"*": lambda asked: moved(new.url + asked.path[1:], 301)}, root=new.url)
    assert crawled.pages == first[2].pages


def test_pages_that_are_gone_are_no_outage(again):
    assert len(again(dict(list(members().items())[:3])).pages) == 5


def test_a_crawl_that_could_not_check_most_pages_fails(again):
    routes = members() | dict.fromkeys([*members()][1:], Reply(status=500))
    with pytest.raises(HiersumError, match=r"12 of 15 pages could not be checked \(HTTP 500\)"):
        again(routes)


def test_a_first_crawl_fails_too_unless_the_user_insists(tmp_path):
    with Site({"/": members()["/"], "/robots.txt": robots(""), "*": Reply(status=503)}) as site:
        with pytest.raises(HiersumError, match="14 of 15 pages could not be checked"):
            crawl(tmp_path, site.url)
        assert crawl(tmp_path, site.url, fresh=True).account.unchecked == 14


def test_fewer_failures_are_counted_in_one_warning(again, caplog):
    failing = dict.fromkeys([*members()][1:3], Reply(status=500))
    assert again(members() | failing).account.unchecked == 2
    assert caplog.messages == [
        "2 pages could not be checked (HTTP 500), so the last good copies stand."
    ]


SOME = [*members()][1:5]
PAYWALL = "Become a member to read the rest of this article."


def cut_short(asked):
    opening = " ".join(members()[asked.path].body.decode().rpartition("<p>")[2].split()[:4])
    return page(f"{opening}…<p>{PAYWALL}")


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        (FORM, "for good"),
        (cut_short, "for good"),
        (firewall, "for good"),
        (to_login, "for good"),
        (moved("/sso/start"), "for good"),
        (page("Wir sind gleich zurück: Wartungsarbeiten."), "for good"),
        (page('Tunnus <input type="password">'), "for good"),
        (Reply(b""), "for good"),
        (Reply(status=204, headers={"Content-Type": None}), "for good"),
        (page("Palaamme pian takaisin."), "once"),
        (page(""), "once"),
        (page("This product has been discontinued."), "never"),
        (page("This product is temporarily out of stock."), "never"),
        (page("This model was recalled. Subscribe to hear more."), "once"),
        (moved("/terms", 301), "never"),
        (Reply(status=410), "never"),
    ],
)
def test_a_notice_on_some_pages(first, again, caplog, answer, kept):
    routes = members() | dict.fromkeys(SOME, answer) | {"/login": FORM}
    crawled = again(routes)
    assert (crawled.pages == first[2].pages) == (kept != "never")
    assert (crawled.account.unchecked, len(caplog.messages)) == (
        (0, 0) if kept == "never" else (4, 1)
    )
    if kept != "never":
        assert (again(routes).pages == first[2].pages) == (kept == "for good")


@pytest.mark.parametrize(
    ("answer", "is_kept"),
    [
        (FORM, True),
        (to_login, True),
        (moved("/sso/start"), True),
        (page('Tunnus <input type="password">'), True),
        (page("The pool is shut for maintenance."), False),
        (page("This offer has ended. Sign in for others."), False),
        (page(f"{essay(1)[:24]}<p>Then sign in."), False),
        (page(f"Sign in, and {' '.join(map(essay, range(50, 55)))}"), False),
    ],
)
def test_one_page_alone_is_kept_only_behind_a_sign_in(first, again, answer, is_kept):
    for _ in range(2):
        crawled = again(members() | {SOME[0]: answer, "/login": FORM})
        assert (crawled.pages == first[2].pages, crawled.account.unchecked) == (is_kept, is_kept)


@pytest.mark.parametrize("barred", [1, 4])
@pytest.mark.parametrize(
    ("folder", "login"),
    [("/retired", "/retired/login"), ("/room-404", "/room-404/login"), ("", "/40433/login")],
)
def test_a_sign_in_is_no_withdrawal_whatever_its_address_holds(tmp_path, folder, login, barred):
    routes = members(folder) | PUBLIC
    with Site(routes) as site:
        start = site.url + f"{folder}/"[1:]
        before = crawl(tmp_path, start)
        away = {path: moved(f"{login}?next={path}") for path in [*routes][1 : barred + 1]}
        site.routes = routes | away | {login: FORM}
        for _ in range(2):
            crawled = crawl(tmp_path, start)
            assert (crawled.pages, crawled.account.unchecked) == (before.pages, barred)


def test_merged_pages_are_not_barred_by_the_name_of_their_folder(tmp_path):
    routes = members("/maintenance")
    front, *merged, whole = [*routes][:6]
    with Site(routes) as site:
        crawl(tmp_path, site.url + front[1:])
        site.routes = routes | dict.fromkeys(merged, moved(whole, 301))
        crawled = crawl(tmp_path, site.url + front[1:])
    assert (set(crawled.pages), crawled.account.unchecked) == (routes.keys() - merged, 0)


def test_a_section_that_gives_way_to_a_pointer_is_an_edit(tmp_path):
    def routes(middle):
        texts = (f"{middle(n)}<p>{essay(n + 20)}<p>{essay(n + 40)}" for n in range(4))
        return members() | dict(zip(SOME, map(page, texts), strict=True))

    with Site(routes(lambda n: essay(n + 60))) as site:
        crawl(tmp_path, site.url)
        site.routes = routes(lambda n: "See the guide to authentication.")
        assert len(crawl(tmp_path, site.url).holding("authentication")) == 4


def test_fresh_accepts_a_paywall_that_has_been_reported(again):
    routes = members() | dict.fromkeys(SOME, cut_short)
    assert not again(routes, fresh=True).holding(PAYWALL)
    assert len(again(routes, fresh=True).holding(PAYWALL)) == 4


@pytest.mark.parametrize(("text", "left"), [("Please sign in.", 15), ("Nothing here.", 11)])
def test_the_answer_for_missing_pages_may_be_a_sign_in(again, text, left):
    routes = {path: reply for path, reply in members().items() if path not in SOME}
    assert len(again(routes | {"*": page(text)}).pages) == left


def test_a_banner_and_rewritten_pages_are_edits(again):
    texts = {path: essay(n + 50 * (path in SOME)) for n, path in enumerate(members()) if n}
    routes = {path: page(f"{text}<p>Subscribe to our letter.") for path, text in texts.items()}
    crawled = again(members() | routes)
    assert len(crawled.holding("Subscribe")) == 12 and not crawled.account.unchecked


WHOLE = {
    "html": f"<title>Bees</title><p>{essay(1)}<p>{essay(2)}<footer>The club</footer></html>",
    "txt.html": f"<p>{essay(3)}<p>{essay(4)} {essay(5)}",
    "pdf": f"%PDF-1.4\n{essay(6)}\n%%EOF\n",
    "docx": f"PK\3\4{essay(7)}PK\5\6",
    "rtf": f"{{\\rtf1 {essay(8)}}}",
}


def test_what_arrives_cut_off_keeps_its_copy_but_what_was_shortened_does_not(tmp_path):
    def routes(shorten):
        kinds = {name: "text/html" if "html" in name else "application/binary" for name in WHOLE}
        return members() | {
            "/": page("Welcome.", *members(), *(f"/a.{name}" for name in WHOLE)),
            **{
                f"/a.{name}": Reply(shorten(text).encode(), headers={"Content-Type": kinds[name]})
                for name, text in WHOLE.items()
            },
        }

    with Site(routes(str)) as site:
        whole = crawl(tmp_path, site.url)
        site.routes = routes(lambda text: text[: len(text) // 2])
        cut = crawl(tmp_path, site.url)
        assert cut.pages == whole.pages and cut.account.failed == {"arrived cut off": 5}
        site.routes = routes(lambda text: text.replace(" q", " ", 3).replace("</html>", ""))
        assert crawl(tmp_path, site.url).account.fetched == 5
