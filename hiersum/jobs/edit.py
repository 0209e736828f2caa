"""Adding one correction to a workspace's settings, and building its tree again."""

import re
import unicodedata
from collections.abc import Container
from itertools import chain, count
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from hiersum.errors import HiersumError
from hiersum.model.tree import Tree, urls_in
from hiersum.options import Invocation, Settings
from hiersum.pipeline.build import build_in
from hiersum.pipeline.publish import Outcome
from hiersum.topics.corrections import fits
from hiersum.workspace.folder import claim_workspace, open_workspace
from hiersum.workspace.history import load_tree, topic_id
from hiersum.workspace.toml_lines import written


def edit(
    folder: Path, action: str, subject: str, value: str, invocation: Invocation
) -> tuple[str, Outcome]:
    """Returns the line that it wrote. One that cannot hold is refused, and nothing is changed."""
    with open_workspace(folder) as workspace:
        settings, tree = workspace.settings, load_tree(workspace)[1]
    name, key, meant = _correction(action, subject, value, tree, settings)
    options = {name: to_builtins(getattr(settings, name)) | {key: meant}}
    with claim_workspace([], folder, options, invocation) as workspace:
        return written({(name, key): meant}), build_in(workspace)


def _correction(
    action: str, subject: str, value: str, tree: Tree, settings: Settings
) -> tuple[str, str, Any]:
    # A topic of the user's is not in the tree until it holds a page.
    names = {id: settings.user_names[id] for id in settings.add.keys() - settings.merge.keys()}
    names |= {topic.id: topic.name for topic in tree.root.walk()}
    match action:
        case "rename":
            return "rename", topic_id(names, subject), value.strip()
        case "describe":
            return "overview", topic_id(names, subject), value.strip()
        case "add":
            topic = {"name": subject.strip(), "under": topic_id(names, value or tree.root.id)}
            return "add", _new_id(subject, settings.named_topics), topic
        case "pin":
            urls = urls_in(tree.root).union(page.url for page in tree.unplaced)
            if subject not in urls and not any(fits(subject, url) for url in urls):
                raise HiersumError(f"No page's URL fits '{subject}'; 'hiersum pages' lists them.")
            return "pin", subject, topic_id(names, value)
        case _:
            return action, topic_id(names, subject), topic_id(names, value)


def _new_id(name: str, taken: Container[str]) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    slug = re.sub(r"^(t\d+)?$", "topic", "-".join(re.findall("[a-z0-9]+", letters)))
    return next(id for id in chain([slug], (f"{slug}-{n}" for n in count(2))) if id not in taken)
