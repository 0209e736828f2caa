"""How the cost of a run grows with a made-up site, and what an update costs.

Each page is a dozen random sentences of one page of the Linux manual, with links to five others.

update   The CPU time of a run after 10 pages were edited, 5 added and 5 removed, over the first's.
growth   The first run's CPU time, over that on the site a tenth the size.
"""

import random
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

import lxml.html
from harness.commands import hiersum, scratch
from harness.report import Row, Table
from sites.manuals import site_of

SIZES = (10_000, 100_000)
SENTENCE = re.compile(r"[A-Z][^.]{40,250}\.")
SENTENCES, LINKS = 12, 5
EDIT = "<p>This page was reviewed again, and one of its examples was corrected.</p>"

Article = tuple[str, list[str]]


def measure() -> Iterator[Table]:
    articles = list(articles_in(site_of("linux", "blind")))
    small, large = (figures(articles, size) for size in SIZES)
    growth = float(large["CPU s"]) / float(small["CPU s"])
    yield Table("a made-up site", [{**small, "growth": ""}, {**large, "growth": growth}])


def articles_in(site: Path) -> Iterator[Article]:
    for file in sorted(site.glob("*.html")):
        root = lxml.html.parse(file, lxml.html.HTMLParser(encoding="utf-8"))
        prose = " ".join(word for p in root.iter("p") for word in p.text_content().split())
        if len(sentences := SENTENCE.findall(prose)) >= 2 * SENTENCES:
            yield root.findtext(".//title") or file.stem, sentences


def figures(articles: list[Article], size: int) -> Row:
    with scratch() as site, scratch() as workspace:
        for number in range(size):
            write_page(site, articles, number, size)
        first = hiersum("run", site, workspace)
        for number in range(10):
            with (site / f"{number}.html").open("a") as file:
                file.write(EDIT)
        for number in range(size, size + 5):
            write_page(site, articles, number, size)
            (site / f"{number - 5}.html").unlink()
        second = hiersum("run", site, workspace)
    return {
        "pages": size,
        "CPU s": first.cpu_seconds,
        "wall s": first.wall_seconds,
        "peak MiB": first.peak_mib,
        "update": second.cpu_seconds / first.cpu_seconds,
    }


def write_page(site: Path, articles: list[Article], number: int, size: int) -> None:
    chance, (title, sentences) = random.Random(number), articles[number % len(articles)]
    heading = escape(f"{title}, note {number // len(articles) + 1}")
    text = "".join(f"<p>{escape(each)}</p>" for each in chance.sample(sentences, SENTENCES))
    others = "".join(
        f'<li><a href="{n}.html">Note {n}</a>' for n in chance.sample(range(size), LINKS)
    )
    markup = (
        f'<meta charset="utf-8"><title>{heading}</title><h1>{heading}</h1>{text}<ul>{others}</ul>'
    )
    (site / f"{number}.html").write_text(markup, "utf-8")
