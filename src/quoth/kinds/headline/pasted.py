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
_KEY_TERM = 0.25  # the chance of being in the title, from which a term is searched for too
_MOST_ADDED = 3


def question_in(text: str, shelf: Shelf) -> tuple[str, str] | None:
    """A post's headline, and the question to ask: the headline and the key words that it lacks.

    None if the text is no post, but a plain question.
    """
    posts = Posts(prepare([Document(text=text)]))
    if len(posts.table) < _LEAST_SENTENCES or not len(posts):
        return None
    headlines = Headlines(posts, open_model(shelf.model) if shelf.model else None)
    ranked = [i for i in headlines.ranked(range(len(posts))) if headlines.signals.substance[i]]
    if not ranked:
        return None
    # A headline that only states the case is followed by what the post asks about it.
    asking = [sentence for sentence in ranked if posts.is_interrogative[sentence]]
    leading = list(dict.fromkeys([ranked[0], *asking[:1]]))
    parts = [" ".join(posts.texts[sentence].split()) for sentence in leading]
    if asked_term(parts[0]):  # added words would become part of the term
        return parts[0], parts[0]
    return parts[0], " ".join(parts + _key_words(headlines, leading))


def _key_words(headlines: Headlines, said: list[int]) -> list[str]:
    """The likeliest words of the post's title, of those that these sentences lack."""
    tokens, first = headlines.posts.tokens, headlines.signals.first_token
    known = np.concatenate([tokens.terms_of(sentence) for sentence in said])
    chances = headlines.chances * ~np.isin(tokens.term_ids[first], known)
    keys = np.argsort(-chances, kind="stable")[:_MOST_ADDED]
    added = np.sort(first[keys[chances[keys] >= _KEY_TERM]])
    return [tokens.word(word) for word in tokens.word_ids[added]]
