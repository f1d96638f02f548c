"""How much each post counts: by its votes, place and writer, and whether it solved the matter."""

import math
import re
from collections import defaultdict

from quoth.document import BlockKind, Document
from quoth.kinds.thread.threads import Thread
from quoth.signals.chatter import (
    advises,
    is_story,
    only_shares_trouble,
    opens_with_thanks,
    tells_fix,
    tells_success,
)
from quoth.text.languages import ENGLISH, function_words
from quoth.text.words import split_words

# Factors on the worth of a post's sentences.
_VOTED_DOWN, _REMARK, _NESTED, _FOLLOW_UP, _STORY = 0.25, 0.25, 0.7, 0.45, 0.7
_SOLUTION, _FIX = 1.4, 1.25
# Votes count for more as they grow, until the best post has this many and one with none loses this.
_TELLING_VOTES, _UNVOTED_LOSS = 60, 0.8
# Credit toward being the solution: 1 from a reader who says that it worked, these from others.
_ASKERS_SAY, _OWN_WORD, _LAST_WORD = 2, 0.75, 0.8
_OUTVOTED = 3  # times: a solution gives way to a post with so many more votes
_LOOK_BACK = 8  # suggestions that a bare "that worked" may mean
_OPENING = 150  # characters
_MENTION = re.compile(r"@([\w-]+)")


class Standing:
    """`weights` has a factor for each answer, in order: two excerpts may share an id.

    `solution` is the id of the post that leads, and `fixes` are those of the posts that say what
    mended the trouble.
    """

    def __init__(self, thread: Thread) -> None:
        self._posts = thread.answers
        self._asker = thread.opener.author if thread.opener and thread.name != thread.topic else ""
        self._by_id = {post.id: post for post in self._posts}
        self._most_votes = max(
            (post.score or 0 for post in self._posts if not self._is_follow_up(post)), default=0
        )
        self.fixes: set[str] = set()
        self._credit: defaultdict[str, float] = defaultdict(float)
        self._suggestions: list[Document] = []
        weights = {post.id: self._by_votes(post.score) * self._read(post) for post in self._posts}
        # A few people talking something over end on what came of it.
        if len({post.author or post.id for post in self._posts}) * 2 < len(self._posts):
            told = (post for post in reversed(self._suggestions) if weights[post.id] > _STORY)
            if last := next(told, None):
                self._credit[last.id] += _LAST_WORD
        self.solution = self._solution()
        if self.solution:
            weights[self.solution] = _SOLUTION
        self.weights = [weights[post.id] for post in self._posts]

    def _is_follow_up(self, post: Document) -> bool:
        return bool(self._asker) and post.author == self._asker

    def _read(self, post: Document) -> float:
        """Note what the post says of solutions, and return its factor for all but votes."""
        if not (post.author or post.thread or post.reply_to):  # a bare answer, in no conversation
            return _FIX if post.accepted else 1.0
        if only_shares_trouble(post.text) and not post.accepted:
            return 0.0  # all of it describes the trouble again
        say = _ASKERS_SAY if self._is_follow_up(post) else 1
        has_fix = tells_fix(post.text)
        if meant := tells_success(post.text) and self._meant(post):
            self._credit[meant.id] += say
        elif not post.comment:
            self._credit[post.id] += say * _OWN_WORD * has_fix
            self._suggestions.append(post)
        if has_fix:
            self.fixes.add(post.id)
        if post.comment:
            return _REMARK
        if post.accepted or has_fix:
            return _FIX
        return (
            (_FOLLOW_UP if self._is_follow_up(post) or opens_with_thanks(post.text) else 1)
            * (_STORY if is_story(post.text[:_OPENING]) else 1)
            * (_NESTED if post.reply_to in self._by_id else 1)
        )

    def _by_votes(self, votes: float | None) -> float:
        if votes is not None and votes < 0:
            return _VOTED_DOWN
        if not 0 < self._most_votes < math.inf:
            return 1.0
        behind = 1 - math.sqrt(min((votes or 0) / self._most_votes, 1))
        trust = min(math.log1p(self._most_votes) / math.log1p(_TELLING_VOTES), 1)
        return 1 - _UNVOTED_LOSS * behind * trust

    def _solution(self) -> str:
        """The accepted post, or else the one most often said to have worked."""
        credit = self._credit | {post.id: math.inf for post in self._posts if post.accepted}
        ranked = sorted(
            filter(credit.get, credit), key=lambda name: (-credit[name], -self._votes(name))
        )
        fair = (name for name in ranked if _OUTVOTED * (self._votes(name) + 1) > self._most_votes)
        return next(fair, "")

    def _votes(self, name: str) -> float:
        return self._by_id[name].score or 0

    def _meant(self, post: Document) -> Document | None:
        """The post that this one says worked, unless it gives its own fix."""
        if parent := self._by_id.get(post.reply_to):
            return None if parent.comment else parent
        if _has_code(post):
            return None
        others = [
            other
            for other in self._suggestions[-_LOOK_BACK:]
            if not ((other.author and other.author == post.author) or self._is_follow_up(other))
        ]
        mentioned = {name.lower() for name in _MENTION.findall(post.text)}
        words = set(split_words(post.text)) - function_words(ENGLISH)
        return max(
            reversed(others),
            key=lambda other: (
                other.author.lower() in mentioned,
                len(words.intersection(split_words(other.text))) // 2,
                other.id in self.fixes or _has_code(other) or advises(other.text),
                other.score or 0,
            ),
            default=None,
        )


def _has_code(post: Document) -> bool:
    return any(block.kind == BlockKind.CODE for block in post.blocks)
