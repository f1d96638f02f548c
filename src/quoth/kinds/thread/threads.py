"""Sorts documents into threads, and splits a topic that holds several questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.signals.chatter import asks, is_chatter, only_shares_trouble, opens_with_thanks
from quoth.text.table import Table
from quoth.text.words import count_words

_BOT = re.compile(r"\[bot\]$|[-_]bot$|[a-z]Bot$|^AutoModerator$")
# A topic is split if this share of its top-level replies ask something new and get an answer.
_ASKING_SHARE, _LEAST_CHAINS = 0.25, 2
_TROUBLE = re.compile(r"\bI (?:can['’]?t|cannot|am unable|need|want|(?:would|['’]d) like)\b")
_LEAST_QUESTION_WORDS = 6
_OPENER_LENGTH = 2000  # characters that stand in for a missing title


@dataclass(frozen=True)
class Thread:
    """Documents that name no thread are together one, whose `name` is empty."""

    name: str
    title: str
    opener: Document | None
    posts: Sequence[Document]  # every other post, in the order given
    topic: str = ""  # the name of the thread that this one was split from
    unread: int = 0

    @cached_property
    def answers(self) -> list[Document]:
        return [post for post in self.posts if not (post.author and _BOT.search(post.author))]

    @property
    def question(self) -> str:
        return self.title or (self.opener.text[:_OPENER_LENGTH] if self.opener else "")

    @property
    def location(self) -> str:
        first = self.opener or self.posts[0]
        return first.url or first.id


def threads_of(documents: Sequence[Document]) -> list[Thread]:
    grouped: dict[str, list[Document]] = {}
    names = {document.thread for document in documents}
    for document in documents:
        name = document.thread or (document.id if document.id in names else "")
        grouped.setdefault(name, []).append(document)
    return [part for name, posts in grouped.items() for part in _split(_thread(name, posts))]


def _thread(name: str, posts: list[Document]) -> Thread:
    opener = next((post for post in posts if post.id == name), None) or _root(posts)
    title = opener.title if opener else posts[0].title if name else ""
    unread = sum(post.unread_posts for post in posts)
    return Thread(name, title, opener, [p for p in posts if p is not opener], unread=unread)


def _root(posts: list[Document]) -> Document | None:
    """The question, where no id marks it: the one post that answers none, if it asks."""
    roots = [post for post in posts if not post.reply_to]
    if len(roots) != 1 or not any(post.reply_to == roots[0].id for post in posts):
        return None
    return roots[0] if roots[0].title or "?" in roots[0].text or len(posts) > 2 else None


def _split(thread: Thread) -> list[Thread]:
    """A support topic as a thread for each reply chain that opens on a question of its own."""
    chains = _chains(thread)
    asking = [
        (first, rest)
        for first, *rest in chains
        if not first.comment
        and any(post.author != first.author or not post.author for post in rest if not post.comment)
        and ("?" in first.text or _TROUBLE.search(first.text))
        and not only_shares_trouble(first.text)
    ]
    if len(asking) < max(_LEAST_CHAINS, _ASKING_SHARE * len(chains)):
        return [thread]
    parts, moved = [], set()
    for first, rest in asking:
        if question := _question_of(first, rest):
            title = f"{thread.title}: {question}" if thread.title else question
            posts = [replace(post, title=title) for post in rest]
            parts.append(Thread(first.id, question, first, posts, thread.name or first.id))
            moved |= {first.id, *(post.id for post in rest)}
    if len(parts) < _LEAST_CHAINS:
        return [thread]
    moved |= {chain[0].id for chain in chains if _stands_apart(chain, thread.opener)}
    others = [post for post in thread.posts if post.id not in moved]
    return [
        Thread(thread.name, thread.title, thread.opener, others, thread.name, thread.unread),
        *parts,
    ]


def _stands_apart(chain: list[Document], opener: Document | None) -> bool:
    """Whether a chain is only a visitor's thanks, or their question with no answer yet."""
    first = chain[0]
    if chain[1:] or (opener and first.author == opener.author):
        return False
    return bool("?" in first.text or _TROUBLE.search(first.text) or opens_with_thanks(first.text))


def _chains(thread: Thread) -> list[list[Document]]:
    """Each top-level reply, with all the posts that descend from it."""
    chain_of: dict[str, list[Document]] = {}
    chains: list[list[Document]] = []
    for post in thread.answers:
        chain = chain_of.get(post.reply_to)
        if chain is None:
            chains.append(chain := [])
        chain.append(post)
        chain_of[post.id] = chain
    return chains


def _is_full(text: str) -> bool:
    return count_words(text) >= _LEAST_QUESTION_WORDS


def _question_of(post: Document, replies: list[Document]) -> str:
    """The post's questions that its first reply quotes, or else the one it is most about."""
    table = Table([post, replies[0]])
    rows = [
        row
        for row, text in enumerate(table.texts)
        if table.document[row] == 0 and table.is_prose[row]
        if asks(text) or (_TROUBLE.search(text) and not is_chatter(text))
    ]
    if not rows:
        return ""
    quoted = [table.texts[row] for row in table.is_kind(BlockKind.QUOTED).nonzero()[0]]
    if answered := [text for text in quoted if asks(text) and text in post.text and _is_full(text)]:
        return " ".join(" ".join(answered).split())
    own = table.quotable & (table.document == 0)
    if not any(_is_full(table.texts[row]) for row in rows):  # "What do you think?"
        rows = own.nonzero()[0].tolist()
    reply = table.vectors[(table.document == 1) & ~table.is_name].sum(0)
    full = [row for row in rows if _is_full(table.texts[row])] or rows
    return " ".join(table.texts[max(full, key=lambda row: table.vectors[row] @ reply)].split())
