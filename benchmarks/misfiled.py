"""How many posts in a wrong category the audit finds, and what it says of the site as it is.

    python benchmarks/misfiled.py WORKSPACE ...

Each of 20 draws takes 5% of the posts out of their categories and puts them in one other.
"""

import random
import sys
from collections.abc import Sequence
from pathlib import Path

from hiersum.audit.misfiled import Category, misfiled
from hiersum.audit.similarity import Similarity
from hiersum.pipeline.audit import authors_categories
from hiersum.pipeline.stored import read_site
from hiersum.workspace.folder import open_workspace
from hiersum.workspace.history import find_run, load_snapshot

SHARE, DRAWS = 0.05, 20


def refiled(
    categories: Sequence[Category], urls: set[str], chance: random.Random
) -> list[Category]:
    members = [set(each.pages) - urls for each in categories]
    for url in sorted(urls):
        others = [n for n, each in enumerate(categories) if url not in each.pages]
        members[chance.choice(others)].add(url)
    return [each._replace(pages=pages) for each, pages in zip(categories, members, strict=True)]


def measure(folder: Path) -> None:
    with open_workspace(folder) as workspace:
        run = find_run(workspace)
        site, snapshot = read_site(workspace.store, run), load_snapshot(workspace, run)
    categories = list(authors_categories(site, snapshot.root))
    pages = [p for p in site.pages if p.kind == "content" and p.url not in snapshot.copies]
    similarity, chance = Similarity.of(pages), random.Random(0)
    counts = {page.url: sum(page.url in each.pages for each in categories) for page in pages}
    posts = [url for url, count in counts.items() if 0 < count < len(categories)]
    found = planted = 0
    for _ in range(DRAWS):
        wrong = set(chance.sample(posts, round(SHARE * len(posts))))
        findings = misfiled(similarity, refiled(categories, wrong, chance))
        found += sum(page.url in wrong for page, _, _ in findings)
        planted += len(wrong)
    print(f"{folder}: found {found} of {planted}, {found / (planted or 1):.0%}. As it is:")
    for page, own, better in misfiled(similarity, categories):
        print(f"  {page.title}: {', '.join(each.name for each in own)} -> {better.name}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        measure(Path(name))
