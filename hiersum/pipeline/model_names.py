"""Names by the user's language model. Whatever goes wrong, our own name stands."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from hiersum.describe.prompts import INSTRUCTIONS, name_from, question
from hiersum.model.tree import Topic
from hiersum.model.wording import counted
from hiersum.model.work import Progress

MAX_FAILURES = 3
"""In a row, before the server is given up. Fewer, and one hiccup costs all the other names."""
UNFIT = "the answer was no single short name, or was the name of a topic next to it"

log = logging.getLogger(__name__)


def model_names(
    root: Topic, new: Set[str], model: str, url: str, progress: Progress
) -> dict[str, str]:
    """The accepted answers for the `new` topics, by id."""
    from hiersum.runtime.chat import ChatError, UnusableServerError, ask  # HTTP is slow to import.

    if not new:
        log.warning("No topic is new, so the model was not asked; --fresh would name them all.")
    names = {topic.id: topic.name for topic in root.walk()}
    answers, causes, failures = {}, Counter[str](), 0
    for done, (*above, topic) in enumerate((p for p in _paths([root]) if p[-1].id in new), 1):
        beside = [names[other.id] for other in above[-1].children if other is not topic]
        asked = question(topic, [names[each.id] for each in above], beside)
        try:
            answer = ask(model, url, INSTRUCTIONS, asked)
        except ChatError as error:
            causes[str(error)] += 1
            if isinstance(error, UnusableServerError) or (failures := failures + 1) == MAX_FAILURES:
                break
        else:
            failures, kin = 0, (names[each.id] for each in (above[-1], *topic.children))
            if name := name_from(answer, [*beside, *kin]):
                names[topic.id] = answers[topic.id] = name
            else:
                causes[UNFIT] += 1
        progress("Naming", done, len(new))
    if causes:
        unnamed = counted(len(new) - len(answers), "topic")
        log.warning("The model gave no name for %s, so ours stand: %s.", unnamed, "; ".join(causes))
    return answers


def _paths(path: Sequence[Topic]) -> Iterator[Sequence[Topic]]:
    """From the root to each topic below it, parents first."""
    for child in path[-1].children:
        yield [*path, child]
        yield from _paths([*path, child])


def with_model_names(topic: Topic, names: Mapping[str, str]) -> Topic:
    """The user's name for a topic still comes first."""
    children = tuple(with_model_names(child, names) for child in topic.children)
    if topic.id in names and topic.named_by != "user":
        return replace(topic, children=children, name=names[topic.id], named_by="model")
    return replace(topic, children=children)
