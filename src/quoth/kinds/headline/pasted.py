"""Finds the question in a whole post that was pasted in as one."""

import numpy as np

from quoth.document import Document
from quoth.kinds.headline.auto import Headlines
from quoth.kinds.headline.forum_model import open_model
from quoth.kinds.headline.posts import Posts
from quoth.kinds.task import Shelf
from quoth.readers import prepare
from quoth.signals.intent import asked_term

_LEAST_SENTENCES = 3  # two are a question with its setting, and all of it counts
_KEY_TERM = 0.35  # the chance of being in the title, from which a term is searched for too
_MOST_ADDED = 3


def question_in(text: str, shelf: Shelf) -> tuple[str, str] | None:
    """A post's headline, and the question to ask: the headline and the key words that it lacks.

    None if the text is no post, but a plain question.
    """
    posts = Posts(prepare([Document(text=text)]))
    if len(posts.table) < _LEAST_SENTENCES or not len(posts):
        return None
    headlines = Headlines(posts, open_model(shelf.model) if shelf.model else None)
    best = next(headlines.ranked(range(len(posts))), None)
    if best is None or not headlines.signals.substance[best]:
        return None
    headline, tokens = " ".join(posts.texts[best].split()), posts.tokens
    if asked_term(headline):  # added words would become part of the term
        return headline, headline
    first = headlines.signals.first_token
    chances = headlines.chances * ~np.isin(tokens.term_ids[first], tokens.terms_of(best))
    keys = np.argsort(-chances, kind="stable")[:_MOST_ADDED]
    added = tokens.word_ids[np.sort(first[keys[chances[keys] >= _KEY_TERM]])]
    return headline, " ".join([headline, *(tokens.words[word] for word in added)])
