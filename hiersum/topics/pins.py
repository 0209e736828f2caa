"""The user's pins, each of which holds a page in a topic."""

import logging
from collections.abc import Mapping

from hiersum.model.group import Group

log = logging.getLogger(__name__)


def pin(root: Group, pins: Mapping[str, str]) -> None:
    if not pins:
        return
    home, topics = root.homes(), {group.id: group for group in root.walk()}
    for url, topic in pins.items():
        if url not in home or topic not in topics:
            missing = f"topic {topic}" if url in home else "such page"
            log.warning("The pin of %s has no effect: the tree has no %s.", url, missing)
        elif url not in topics[topic].anchors:
            home[url].remove(url)
            topics[topic].anchors.append(url)
            if home[url].url == url:
                home[url].url = None
