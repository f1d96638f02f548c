"""How much each post counts: by its votes, place and writer, and whether it solved the matter."""

import math
import re
from collections import Counter

from quoth.document import BlockKind, Document
from quoth.kinds.thread.threads import Thread
from quoth.signals.chatter import (
    advises,
    has_same_trouble,
    hints_at_remedy,
    is_story,
    opens_with_thanks,
    tells_fix,
    tells_success,
)
from quoth.text.languages import ENGLISH, function_words
from quoth.text.words import split_words

# Factors on the worth of a post's sentences.
_VOTED_DOWN, _REMARK, _NESTED, _FOLLOW_UP, _STORY = 0.25, 0.4, 0.7, 0.45, 0.7
_SOLUTION, _FIX, _LAST_WORD = 1.4, 1.25, 1.3
# Votes count for more as they grow, until the best post has this many and one with none loses this.
_TELLING_VOTES, _UNVOTED_LOSS = 200, 0.8
_OUTVOTED = 3  # times: a solution gives way to a post with so many more votes
_LOOK_BACK = 8  # suggestions that a bare "that worked" may mean
_OPENING = 150  # characters
_MENTION = re.compile(r"@([\w-]+)")


class Standing:
    """`weights` has a factor for each answer's id. `solution` is the id of the one that leads,
    and `fixes` are those of the posts that say what mended the trouble.
    """

    def __init__(self, thread: Thread) -> None:
        self._posts = thread.answers
        self._asker = thread.opener.author if thread.opener and thread.name != thread.topic else ""
        self._by_id = {post.id: post for post in self._posts}
        self._most_votes = max(
            (post.score or 0 for post in self._posts if not self._is_follow_up(post)), default=0
        )
        # Bare answers, with no writers or replies, are no conversation.
        talk = [post for post in self._posts if post.author or post.thread or post.reply_to]
        self.fixes = {post.id for post in talk if tells_fix(post.text)}
        # A "me too" with no fix in it only describes the trouble again.
        self._reports = {p.id for p in talk if has_same_trouble(p.text) and not _suggests(p)}
        self._reports -= self.fixes
        self.solution = self._solution(talk)
        self.weights = {post.id: self._weight(post) for post in self._posts}
        # A few people talking something over end on what came of it.
        if talk and len({post.author or post.id for post in talk}) * 2 < len(talk):
            self.weights[talk[-1].id] *= _LAST_WORD

    def _is_follow_up(self, post: Document) -> bool:
        return bool(self._asker) and post.author == self._asker

    def _weight(self, post: Document) -> float:
        if post.id == self.solution:
            return _SOLUTION
        if post.id in self._reports and not post.accepted:
            return 0.0
        weight = self._by_votes(post.score)
        if post.comment:
            weight *= _REMARK
        elif post.accepted or post.id in self.fixes:
            weight *= _FIX
        else:
            weight *= _FOLLOW_UP if self._is_follow_up(post) or opens_with_thanks(post.text) else 1
            weight *= _STORY if post.thread and is_story(post.text[:_OPENING]) else 1
            weight *= _NESTED if post.reply_to in self._by_id else 1
        return weight

    def _by_votes(self, votes: float | None) -> float:
        if votes is not None and votes < 0:
            return _VOTED_DOWN
        if not 0 < self._most_votes < math.inf:
            return 1.0
        behind = 1 - math.sqrt(min((votes or 0) / self._most_votes, 1))
        trust = min(math.log1p(self._most_votes) / math.log1p(_TELLING_VOTES), 1)
        return 1 - _UNVOTED_LOSS * behind * trust

    def _solution(self, talk: list[Document]) -> str:
        """The accepted post, or else the one most often said to have worked."""
        credit: Counter[str] = Counter()
        suggestions: list[Document] = []
        for post in talk:
            say = 2 if self._is_follow_up(post) else 1
            meant = self._meant(post, suggestions) if tells_success(post.text) else None
            if meant:
                credit[meant.id] += say
            elif not post.comment and post.id not in self._reports:
                credit[post.id] += say * (post.id in self.fixes) * 0.75
                if post.id in self.fixes or _suggests(post):
                    suggestions.append(post)
        credit.update({post.id: len(self._posts) * 2 for post in self._posts if post.accepted})
        ranked = sorted(+credit, key=lambda name: (-credit[name], -self._votes(name)))
        fair = (name for name in ranked if _OUTVOTED * (self._votes(name) + 1) > self._most_votes)
        return next(fair, "")

    def _votes(self, name: str) -> float:
        return self._by_id[name].score or 0

    def _meant(self, post: Document, suggestions: list[Document]) -> Document | None:
        """The post that this one says worked, unless it gives its own fix."""
        if parent := self._by_id.get(post.reply_to):
            return None if parent.comment else parent
        if _has_code(post):
            return None
        others = [s for s in suggestions[-_LOOK_BACK:] if not s.author or s.author != post.author]
        mentioned = {name.lower() for name in _MENTION.findall(post.text)}
        words = set(split_words(post.text)) - function_words(ENGLISH)
        return max(
            reversed(others),
            key=lambda other: (
                other.author.lower() in mentioned,
                len(words.intersection(split_words(other.text))) // 2,
                other.score or 0,
            ),
            default=None,
        )


def _has_code(post: Document) -> bool:
    return any(block.kind == BlockKind.CODE for block in post.blocks)


def _suggests(post: Document) -> bool:
    if has_same_trouble(post.text):
        return hints_at_remedy(post.text)
    return _has_code(post) or advises(post.text) or len(post.text) > 80
