"""Small trees, made by hand, for the tests of what shows or exports one."""

from hiersum.changes.records import (
    Changes,
    PageChange,
    PageChanges,
    Regrouping,
    TopicChanges,
    TopicNews,
    TopicRef,
)
from hiersum.export.publication import Publication
from hiersum.model.crawl import CrawlStats, Skipped
from hiersum.model.tree import Outline, Page, Quote, Run, Topic, Tree, Unplaced

SITE = "https://example.org/"
TIME = "2026-03-01T04:05:06Z"
HOSTILE = [
    "</script><b>bold</b><!--<script>",
    "<img src=x onerror=alert(1)>",
    "=1+1",
    "[a](b) ![c](d)",
    "]]> &amp; &#60; \"double\" 'single'",
    "# *stars* _under_ pg_dump `code` ~~gone~~ $x$ | back\\",
    "1. one",
    "- dash",
    "> quote",
    "red \x1b[31m bell \x07 null \x00 csi \x9b over\u202eride\r\nline",
    "養蜂の手引き 🐝",
]


def topic(id, name, titles=(), children=()):
    pages = tuple(Page(f"{SITE}{id}/{n}.html", title) for n, title in enumerate(titles))
    url = pages[0].url if pages else children[0].label.url
    label = Quote(f"All about {name}, in a well-made paragraph.", url)
    summary = Quote(f"{name} comes first.", url), Quote(f"{name} comes last.", url)
    leaves = tuple(Outline(f"A passage of {page.title}.", page.url, 1, 1.0) for page in pages)
    branch = Outline(f"The heart of {name}.", url, len(pages), 0.5, leaves)
    outline = Outline(label.text, url, len(pages) + 1, 0.25, (branch,)) if pages else None
    size = len(pages) + sum(child.size for child in children)
    return Topic(id, name, label, summary, (name, "care"), size, pages, tuple(children), outline)


def publication(root, unplaced=(), changes=None, **more):
    account = CrawlStats(root.size, 0, {"forbidden by robots.txt": 1}, {"HTTP 404": 1})
    run = Run(2, TIME, TIME, (SITE,), "fused", "average", "nest+link", "en", account)
    changes = changes or Changes(2, None, TIME)
    return Publication(Tree(run, root, tuple(unplaced)), changes, **more)


def garden(changed=True):
    honey = topic("t3", "Honey", ["Harvesting", "Extracting", "Bottling"])
    bees = topic("t1", "Bees", ["Keeping bees"], [honey, topic("t4", "Hives", ["Frames", "Roofs"])])
    root = topic("t0", "Garden", ["Home"], [bees, topic("t2", "Bread", ["Flour", "Yeast"])])
    added, edited, removed = f"{SITE}t3/2.html", f"{SITE}t2/0.html", f"{SITE}old.html"
    changes = Changes(
        run=2,
        since=1,
        time=TIME,
        pages=PageChanges(
            added=(PageChange(added, "Bottling", "t3", None),),
            edited=(PageChange(edited, "Flour", "t2", "t2"),),
            removed=(PageChange(removed, "Skeps", None, "t4"),),
        ),
        topics=TopicChanges(
            new=(TopicRef("t4", "Hives"),),
            split=(Regrouping("t9", "Apiary", (TopicRef("t3", "Honey"), TopicRef("t4", "Hives"))),),
            changed=(
                TopicNews("t3", "Honey", (added,), (), (), (Quote("Warm the jars.", added),)),
            ),
        ),
    )
    skipped = [
        Skipped(f"{SITE}lost.html", "failed", "HTTP 404", 404, f"{SITE}t0/0.html"),
        Skipped(f"{SITE}private/", "skipped", "forbidden by robots.txt"),
    ]
    unplaced = [Unplaced(f"{SITE}blank.html", "Blank", "no text")]
    return publication(root, unplaced, changes if changed else None, skipped=skipped)


def hostile(texts=HOSTILE):
    """A tree with these texts wherever a page's text can stand, and a link that runs code."""
    script = "javascript:alert(1)"
    children = [topic(f"t{n}", text, [text]) for n, text in enumerate(texts, 1)]
    pages = [PageChange(script, text, "t1", None) for text in texts]
    news = [TopicNews("t1", text, (), (), (), (Quote(text, script),)) for text in texts]
    return publication(
        topic("t0", texts[0], [], children),
        [Unplaced(script, "Script", texts[0])],
        Changes(2, 1, TIME, PageChanges(added=tuple(pages)), TopicChanges(changed=tuple(news))),
        skipped=[Skipped(script, "failed", text, None, script) for text in texts],
    )
