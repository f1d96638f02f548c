"""The default: the sentence that is likeliest to say what the post's title would."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from quoth.document import Document
from quoth.kinds.headline.choice import choose, documents_of, nothing_to_choose
from quoth.kinds.headline.filler import is_courtesy, machine_lines
from quoth.kinds.headline.forum_model import ForumModel, open_model
from quoth.kinds.headline.posts import Posts
from quoth.kinds.headline.signals import Signals
from quoth.kinds.task import Task
from quoth.models.ranker import Ranker, chance_of, shipped, stack
from quoth.selection.draft import Outcome
from quoth.signals.ngrams import shipped_ngrams
from quoth.text.languages import ENGLISH, language_of

_USUAL_QUESTION, _USUAL_STATEMENT = -0.5, -2.5  # log-odds of their wording, in English
_FOR_UNFINISHED = 0.5  # what such a sentence leads up to would be missing from a list
_MORE_THAN_COURTESY = 4  # words of substance, which no mere greeting or thanks has


def wording_by_marks(posts: Posts) -> np.ndarray:
    """What stands in for the model of wording in languages other than English."""
    return np.where(posts.ends_in("?"), _USUAL_QUESTION, _USUAL_STATEMENT)


def title_chances(signals: Signals, wording: np.ndarray, ranker: Ranker) -> np.ndarray:
    """For each term of each post, the chance that its title has it."""
    return chance_of(ranker.score_all(signals.of_terms(wording), len(signals.entry_post)))


class Headlines:
    """Every sentence of some posts, scored. There must be at least one."""

    def __init__(self, posts: Posts, forum: ForumModel | None = None) -> None:
        self.posts, self.signals, self._ranker = posts, Signals(posts), shipped("headline")
        if posts.table.main_language == ENGLISH:
            wording = shipped_ngrams("headline_wording").log_odds(posts.wording)
        else:
            wording = wording_by_marks(posts)
        self.chances = title_chances(self.signals, wording, shipped("headline_terms"))
        columns = self.signals.of_sentences(wording, self.chances)
        self._matrix = stack(columns, self._ranker.signals, len(posts))
        self._learned = forum.weight * forum.wording.log_odds(posts.wording) if forum else None
        is_unfinished = np.array([text.endswith((":", ",")) for text in posts.texts])
        self.scores = self._ranker.score(self._matrix) - _FOR_UNFINISHED * is_unfinished
        if self._learned is not None:
            self.scores = self.scores + self._learned
        odds = np.exp(self.scores - posts.most(self.scores))
        self.shares = odds / posts.total(odds)

    def ranked(self, sentences: range) -> Iterator[int]:
        """The best first. One that names no subject is a last resort, and a greeting is none."""
        order = np.argsort(-self.scores[sentences.start : sentences.stop], kind="stable")
        last_resorts, has_better = [], False
        for sentence in (order + sentences.start).tolist():
            text, substance = self.posts.texts[sentence], self.signals.substance[sentence]
            is_machine = machine_lines(text)
            if is_machine[0] or not self.posts.tokens.lengths[sentence]:
                continue
            is_polite = substance < _MORE_THAN_COURTESY and is_courtesy(text)
            if substance and not (is_polite or any(is_machine)):
                has_better = True
                yield sentence
            elif not is_polite or substance > 1:
                last_resorts.append(sentence)
        yield from () if has_better else last_resorts[:1]

    def explain(self, sentence: int) -> dict[str, float]:
        signals = self._ranker.explain(self._matrix[sentence])
        if self._learned is not None:
            usual = self._learned[self.posts.post == self.posts.post[sentence]].mean()
            signals["forum_wording"] = round(float(self._learned[sentence] - usual), 4)
        return signals


class _Auto:
    def __call__(self, task: Task) -> Outcome:
        return next(_outcomes([task], [documents_of(task)]))

    def together(self, tasks: Sequence[Task]) -> list[Outcome]:
        """Single posts in one language share a table: NumPy's overhead is most of a post's cost."""
        wanted = list(map(documents_of, tasks))
        groups: dict[str | int, list[int]] = {}
        for number, documents in enumerate(wanted):
            is_single = len(documents) == 1 and not documents[0].is_excerpt
            key = language_of(documents[0].text, documents[0].language) if is_single else number
            groups.setdefault(key, []).append(number)
        outcomes: dict[int, Outcome] = {}
        for group in groups.values():
            found = _outcomes([tasks[i] for i in group], [wanted[i] for i in group])
            outcomes.update(zip(group, found, strict=True))
        return [outcomes[number] for number in range(len(tasks))]


def _outcomes(tasks: Sequence[Task], wanted: Sequence[Sequence[Document]]) -> Iterator[Outcome]:
    forum = open_model(path) if (path := tasks[0].shelf.model) else None
    posts = Posts([document for documents in wanted for document in documents])
    if not len(posts):
        yield from map(nothing_to_choose, tasks)
        return
    headlines = Headlines(posts, forum)
    firsts = np.cumsum([0, *map(len, wanted)])
    bounds = posts.table.document[posts.rows].searchsorted(firsts).tolist()
    for task, (start, end) in zip(tasks, pairwise(bounds), strict=True):
        ranked = headlines.ranked(range(start, end))
        yield choose(task, posts, ranked, headlines.shares, headlines.explain)


answer = _Auto()
