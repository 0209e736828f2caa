"""Names and overviews by the user's language model. Whatever goes wrong, our own words stand."""

import logging
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

from hiersum.describe import prompts
from hiersum.model.content import Content
from hiersum.model.tree import Topic, urls_in
from hiersum.model.wording import counted
from hiersum.model.work import Progress
from hiersum.options import Model
from hiersum.packing import fingerprint, pack
from hiersum.workspace.history import Answer

MAX_FAILURES = 3
"""In a row, before the server is given up. Fewer, and one hiccup costs all the other answers."""
UNFIT = "an answer was not what was asked for, or had a name or figure that the pages lack"

log = logging.getLogger(__name__)


@dataclass
class _Conversation:
    model: Model | None
    causes: dict[str, None] = field(default_factory=dict)
    failures: int = 0

    def ask(self, instructions: str, question: str, accept: Callable[[str], str]) -> str:
        """What is accepted of the answer. If that is nothing, the cause is noted."""
        if not self.model or self.failures >= MAX_FAILURES:
            return ""
        from hiersum.runtime import chat  # HTTP is slow to import.

        try:
            answer, cause = accept(chat.ask(self.model, instructions, question)), UNFIT
            self.failures = 0
        except chat.ChatError as error:
            answer, cause = "", str(error)
            self.failures += MAX_FAILURES if isinstance(error, chat.UnusableServerError) else 1
        if not answer:
            self.causes[cause] = None
        return answer

    def warn(self, what: str) -> None:
        log.warning("The model %s: %s.", what, "; ".join(list(self.causes)[-MAX_FAILURES:]))


def opening(facts: str, model: Model, language: str = "en") -> str:
    """Up to three written sentences on some news, or none and a warning."""
    talk = _Conversation(model)
    text = talk.ask(prompts.NEWS, facts, lambda said: prompts.grounded(said, facts, language, 3))
    if not text:
        talk.warn("wrote no opening")
    return text


class ModelWords:
    """Lays a model's words over a tree, and asks only for those that are lacking.

    `named` are the topics whose settled name is a model's. Without a `model`, the `earlier` answers
    that still hold are used.
    """

    def __init__(
        self,
        model: Model | None,
        pages: Mapping[str, Content],
        named: Set[str],
        earlier: Mapping[str, Answer],
    ) -> None:
        self.model, self.pages, self.earlier = model, pages, earlier
        self.talk, self.named = _Conversation(model), set(named)
        self.answers: dict[str, Answer] = {}
        self.unanswered = 0

    @property
    def answered_by(self) -> str:
        return self.model.name if self.model and not self.unanswered else ""

    def applied(self, root: Topic, progress: Progress) -> Topic:
        names, done = {topic.id: topic.name for topic in root.walk()}, count(1)

        def worded(topic: Topic, parent: Topic | None) -> Topic:
            """Children first, since an overview is written from theirs."""
            topic = replace(topic, children=tuple(worded(part, topic) for part in topic.children))
            kin = (
                [names[t.id] for t in (parent, *parent.children) if t.id != topic.id]
                if parent
                else []
            )
            shown = prompts.passages(topic, self.pages)
            question = prompts.question(topic, kin, shown.values())
            if parent and topic.named_by != "user":
                topic = self._with_name(topic, question, [*kin, *(t.name for t in topic.children)])
                names[topic.id] = topic.name
            if topic.overview.written_by != "user":
                topic = self._with_overview(topic, question, shown)
            if self.model:
                authors = topic.overview.written_by, parent and topic.named_by
                self.unanswered += "hiersum" in authors
                progress("Asking the model", next(done), len(names))
            return topic

        root = worded(root, None) if self.model or self.named or self.earlier else root
        if self.unanswered:
            self.talk.warn(f"left {counted(self.unanswered, 'topic')} with some of our own words")
        return root

    def _with_name(self, topic: Topic, question: str, taken: list[str]) -> Topic:
        if topic.id in self.named:
            return replace(topic, named_by="model")
        accept = partial(prompts.name_from, taken=taken, evidence=question)
        if not (name := self.talk.ask(prompts.NAMING, question, accept)):
            return topic
        self.named.add(topic.id)
        return replace(topic, name=name, named_by="model")

    def _with_overview(self, topic: Topic, question: str, shown: Mapping[str, str]) -> Topic:
        evidence, language = "\n".join(shown.values()), self.pages[topic.label.url].language
        basis, old = (
            fingerprint(pack([sorted(urls_in(topic)), evidence])),
            self.earlier.get(topic.id),
        )
        answer = old if old and old.basis == basis else None
        if self.model and not (answer and answer.model == self.model.name):
            accept = partial(prompts.grounded, evidence=evidence, language=language, most=2)
            text = self.talk.ask(prompts.OVERVIEW, question, accept)
            answer = Answer(self.model.name, basis, text) if text else None
        if not answer:
            return topic
        self.answers[topic.id] = answer
        written = replace(topic.overview, text=answer.text, written_by="model", sources=(*shown,))
        return replace(topic, overview=written)
