"""Names and overviews by the user's language model. Whatever goes wrong, our own words stand."""

import logging
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace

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


@dataclass
class ModelWords:
    """Lays a model's words over a tree, and asks only for those that are lacking."""

    model: Model | None
    pages: Mapping[str, Content]
    named: Set[str]
    """The topics whose settled name is a model's."""
    earlier: Mapping[str, Answer]
    names: dict[str, str] = field(default_factory=dict)
    """The names that this build got."""
    answers: dict[str, Answer] = field(default_factory=dict)
    unanswered: int = 0

    @property
    def answered_by(self) -> str:
        return self.model.name if self.model and not self.unanswered else ""

    def applied(self, root: Topic, progress: Progress) -> Topic:
        if not (self.model or self.named or self.earlier):
            return root
        self._talk, self._progress, self._done = _Conversation(self.model), progress, 0
        self._taken = {topic.id: topic.name for topic in root.walk()}
        root = self._worded(root, None)
        if self.unanswered:
            self._talk.warn(f"left {counted(self.unanswered, 'topic')} with some of our own words")
        return root

    def _worded(self, topic: Topic, parent: Topic | None) -> Topic:
        """Children first, since an overview is written from theirs."""
        topic = replace(topic, children=tuple(self._worded(c, topic) for c in topic.children))
        shown = prompts.passages(topic, self.pages)
        above = self._taken[parent.id] if parent else ""
        beside = [self._taken[t.id] for t in parent.children if t.id != topic.id] if parent else []
        question = prompts.question(topic, above, beside, shown.values())
        if parent and topic.named_by != "user":
            taken = [above, *beside, *(child.name for child in topic.children)]
            topic = self._with_name(topic, question, taken)
        topic = self._with_overview(topic, question, shown)
        if self.model:
            lacks_name = parent and topic.named_by == "hiersum"
            self.unanswered += bool(lacks_name or topic.overview.written_by == "hiersum")
            self._done += 1
            self._progress("Asking the model", self._done, len(self._taken))
        return topic

    def _with_name(self, topic: Topic, question: str, taken: list[str]) -> Topic:
        if topic.id in self.named:
            return replace(topic, named_by="model")
        name = self._talk.ask(
            prompts.NAMING, question, lambda said: prompts.name_from(said, taken, question)
        )
        if not name:
            return topic
        self.names[topic.id] = self._taken[topic.id] = name
        return replace(topic, name=name, named_by="model")

    def _with_overview(self, topic: Topic, question: str, shown: Mapping[str, str]) -> Topic:
        ours, old = topic.overview, self.earlier.get(topic.id)
        if ours.written_by == "user":
            return topic
        if old and ours.written_by == "model":  # The topic was taken over whole from the last tree.
            ours = replace(ours, text=old.replaces, written_by="hiersum", sources=())
        evidence, language = "\n".join(shown.values()), self.pages[topic.label.url].language
        basis = fingerprint(pack([sorted(urls_in(topic)), evidence]))
        if not (old and old.basis == basis and (not self.model or self.model.name == old.model)):
            text = self._talk.ask(
                prompts.OVERVIEW, question, lambda s: prompts.grounded(s, evidence, language, 2)
            )
            if not (self.model and text):
                return replace(topic, overview=ours)
            old = Answer(self.model.name, basis, text, ours.text)
        self.answers[topic.id] = Answer(old.model, basis, old.text, ours.text)
        theirs = replace(ours, text=old.text, written_by="model", sources=tuple(shown))
        return replace(topic, overview=theirs)
