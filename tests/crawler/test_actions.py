"""Links that act are listed, and never asked for."""

import pytest
from web import Reply, Site, crawl, page, robots, word

from hiersum.errors import HiersumError
from hiersum.read.formats.actions import url_acts

ACTING = {
    "/logout": ">Goodbye",
    "/users/sign_out": "><img>",
    "/session/end": "><i></i> Log out (ann)",
    "/bye": ' aria-label="Abmelden"><svg></svg>',
    "/notes/4": ' data-method="delete">Away with it',
    "/purge-all": """ onclick="return confirm('Sure?')">Go""",
    "/docs/user-logout": ">Log out",
    "/item.php?n=7": ">Delete",
    "/wp.php?x=1&_wpnonce=5f": ">Next",
}
HARMLESS = {
    "/sql-delete.html": ">DELETE",
    "/help/how-to-log-out-everywhere": ">How to log out everywhere",
    "/docs/logout-api": ">Logout API",
    "/help/delete-a-file?v=2": ">How to delete a file",
    "/pay/card": ' data-method="card">Pay by card',
    "/help/remove": ">Remove",  # The sitemap vouches for it.
    "/notes/5": ' data-method="delete">Delete</a><a href="/notes/5">A note',
    "/notes/6": ' data-method="get" onclick="track()">Another note',
}


def test_a_signed_in_crawl_follows_no_link_that_acts(tmp_path):
    links = "".join(f'<a href="{path}"{rest}</a>' for path, rest in (ACTING | HARMLESS).items())
    pages = {path: page(word(n)) for n, path in enumerate(ACTING | HARMLESS)}
    with Site({"/": Reply(links.encode(), headers={"ETag": '"1"'}), **pages}) as site:
        site.routes["/sitemap.xml"] = robots(f"{site.url}help/remove")
        for _ in range(2):
            crawled = crawl(tmp_path, site.url, headers=["Cookie: id=1"])
            assert {url for url, row in crawled.skipped.items() if row.code == "action"} == {
                *ACTING
            }
            assert crawled.pages.keys() == {"/", *HARMLESS}
        assert ACTING.keys().isdisjoint(asked.path for asked in site.log)


@pytest.mark.parametrize(
    ("path", "anonymous", "signed_in"),
    [
        ("account/LogOff", True, True),
        ("posts/7/delete", True, True),
        ("remove.php?id=7", True, True),
        ("index.php?title=Bees&action=delete", True, True),
        ("shop/?add-to-cart=12", True, True),
        ("delete/post/7", True, True),
        ("delete.html?id=7", True, True),
        ("index.php?do=delete_all_posts", True, True),
        ("questions/12/remove-duplicates", False, True),
        ("product/trash-can/12", False, True),
        ("divisions?vote_id=12", False, True),
        ("docs/log-out", False, True),
        ("docs/logout-api", False, False),
        ("wiki/Cancel_culture", False, False),
        ("docs/auth/logout", False, True),
        ("logout.html", False, True),
        ("2020/5/vote/", False, True),
        ("docs/delete.html", False, False),
        ("index.php?title=Delete&action=view", False, False),
        ("blog/remove-stains-from-wool", False, False),
    ],
)
def test_a_mere_name_counts_only_when_signed_in(path, anonymous, signed_in):
    url = f"https://a.test/{path}"
    assert (url_acts(url, False, False), url_acts(url, True, False)) == (anonymous, signed_in)


@pytest.mark.parametrize("headers", [[], ["Cookie: id=old"]])
def test_a_cookie_stays_with_its_port(tmp_path, headers):
    with Site() as other, Site({"/": page("Welcome.", "/in", Set_Cookie="id=renewed")}) as site:
        site.routes["/robots.txt"] = robots(f"Sitemap: {other.url}map.xml")
        crawl(tmp_path, site.url, headers=headers)
    assert site.asked("/in")[0].headers["Cookie"] == "id=renewed"
    assert other.log and not any(asked.headers["Cookie"] for asked in other.log)


@pytest.mark.parametrize("first", ["http://ann:pw@a.test/", "htps:/a.test/x", "wiki/start"])
def test_headers_do_not_pass_to_the_next_url_of_a_list(tmp_path, first):
    with Site({"/": page("Not ours.")}) as other:
        (file := tmp_path / "list.txt").write_text(f"My pages\n{first}\n{other.url}\n")
        with pytest.raises(HiersumError, match=r"line 2.*Your headers"):
            crawl(tmp_path / "out", root="", urls=str(file), headers=["X-Token: 1"])
    assert not other.log
