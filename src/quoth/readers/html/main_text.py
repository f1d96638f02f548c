"""Chooses a page's main text among its pieces."""

import re
from collections import Counter
from itertools import accumulate, compress

from quoth.document import BlockKind
from quoth.readers.html.names import Role
from quoth.readers.html.pieces import Piece, Region, covered
from quoth.readers.html.recipe import recipe_pieces
from quoth.readers.layout import ends_sentence

_PROSE = 80  # characters: a block this long is prose even without a full stop
_ENOUGH = 250  # characters of prose: with fewer, what was taken for boilerplate is the page
_LINKED = 0.75  # of a block's characters: with more in links, it only leads elsewhere
_LAYOUT_SHARE = 0.5  # of the prose: a "sidebar" that holds more is the whole layout
_MAIN_SHARE = 0.75  # of the prose: the innermost element that holds this much is the article
_MORE_PROSE = 0.85
_CLUTTER = 20  # characters of prose that one stray label outweighs
_LONGEST_BAR = 300  # characters
_BAR_LABEL = r"(?:Next|Previous|Up|Jump to|(?:Available|Other) [Ll]anguages):"
_BAR_SIGNS = re.compile(rf"[\[«]|{_BAR_LABEL}")
_BAR = re.compile(rf"(?:{_BAR_LABEL}|\W|Up|Top|Contents|Index|dir)*+")
_BAR_KINDS = (BlockKind.PARAGRAPH, BlockKind.ROW, BlockKind.CAPTION)
_STRUCTURE = (BlockKind.ITEM, BlockKind.ROW, BlockKind.TERM, BlockKind.CODE)


def choose(
    pieces: list[Piece], regions: list[Region], *, is_manual: bool, framed: bool
) -> list[bool]:
    """Whether to keep each piece.

    A manual's page is all text, but for its navigation. So is a page with no sign of a site
    around it; `framed` says that such signs were seen and left out.
    """
    kept = [True] * len(pieces)
    title = _title(pieces, regions)
    suspects = {Role.FOREIGN, Role.MARGIN} & {region.role for region in regions}
    prose = [_prose(piece) for piece in pieces] if suspects or not is_manual else []
    for role in sorted(suspects):
        _drop(role, regions, prose, kept, title)
    recipe = [] if is_manual else recipe_pieces(pieces, regions, kept)
    if not is_manual and (framed or not all(kept) or any(map(_is_link, pieces))):
        start, end = _article(pieces, regions, prose, kept)
        kept = [keep and start <= at < end for at, keep in enumerate(kept)]
    _drop_link_lists(pieces, kept)
    for at, piece in enumerate(pieces):
        if piece.linked and (_is_signpost(piece) or (is_manual and _leads_home(piece, at, title))):
            kept[at] = False
    for at in recipe:
        kept[at] = True
    if title is not None:
        kept[title] = True
    _drop_empty_sections(pieces, kept, title)
    return kept


def has_text(pieces: list[Piece], kept: list[bool]) -> bool:
    return sum(map(_prose, compress(pieces, kept))) >= _ENOUGH


def _is_link(piece: Piece) -> bool:
    return piece.linked > _LINKED * len(piece.text)


def _is_signpost(piece: Piece) -> bool:
    """Whether it is a bar such as "Next: Rests, Up: Notes" or "[ << ] [Top] [Index]"."""
    if len(piece.text) > _LONGEST_BAR or not _BAR_SIGNS.match(piece.text):
        return False
    rest = piece.text
    for mark in reversed(piece.marks):
        if mark.kind == "link":
            rest = f"{rest[: mark.start]} {rest[mark.end :]}"
    return piece.kind in _BAR_KINDS and _BAR.fullmatch(rest) is not None


def _leads_home(piece: Piece, at: int, title: int | None) -> bool:
    """Whether it is the manual's name, above the page's own title."""
    return piece.level == 1 and title is not None and at < title and _is_link(piece)


def _prose(piece: Piece) -> int:
    """How many characters of the piece speak for its being the main text."""
    size = len(piece.text) - piece.linked
    if _is_link(piece) or piece.kind in (BlockKind.HEADING, BlockKind.CAPTION):
        return 0
    if size >= _PROSE or ends_sentence(piece.text):
        return size
    return size // 2 if piece.kind in _STRUCTURE else 0


def _title(pieces: list[Piece], regions: list[Region]) -> int | None:
    """The first main heading that is no link home, preferably one in marked content."""
    found = [at for at, piece in enumerate(pieces) if piece.level == 1 and not _is_link(piece)]
    if len(found) > 1:
        inside = covered([r for r in regions if r.role is Role.CONTENT], len(pieces))
        found.sort(key=lambda at: not inside[at])
    return found[0] if found else None


def _drop(
    role: Role, regions: list[Region], prose: list[int], kept: list[bool], title: int | None
) -> None:
    suspects = [region for region in regions if region.role is role]
    sums = [0, *accumulate(prose)]
    total = sums[-1]

    def is_layout(region: Region) -> bool:
        share = (sums[region.end] - sums[region.start]) / (total or 1)
        if title is not None and region.start <= title < region.end:
            return share > _LAYOUT_SHARE / 4
        return role is Role.MARGIN and share > _LAYOUT_SHARE

    gone = covered([region for region in suspects if not is_layout(region)], len(kept))
    left = sum(size for size, is_gone in zip(prose, gone, strict=True) if not is_gone)
    if not left or (left < _ENOUGH and total > 4 * _ENOUGH):
        # As on a forum, whose every post is a "comment".
        small = [r for r in suspects if sums[r.end] - sums[r.start] < _PROSE]
        gone = covered(small, len(kept))
    for at, is_gone in enumerate(gone):
        if is_gone:
            kept[at], prose[at] = False, 0


def _article(
    pieces: list[Piece], regions: list[Region], prose: list[int], kept: list[bool]
) -> tuple[int, int]:
    """The range of the innermost element with most of the prose and little else."""
    values = [
        size or (-_CLUTTER if keep and piece.kind is not BlockKind.HEADING else 0)
        for piece, size, keep in zip(pieces, prose, kept, strict=True)
    ]
    sums = [0, *accumulate(values)]
    candidates = [*regions, Region(0, len(pieces), Role.NONE)]
    best = max(sums[region.end] - sums[region.start] for region in candidates)
    if best < _ENOUGH:
        return 0, len(pieces)
    chain = [r for r in candidates if sums[r.end] - sums[r.start] >= _MAIN_SHARE * best]
    chosen = chain[0]
    for outer in chain[1:]:
        if chosen.role is Role.CONTENT:
            break
        holds = outer.start <= chosen.start and chosen.end <= outer.end
        if holds and _continues(pieces, prose, chosen, outer):
            chosen = outer
    return chosen.start, chosen.end


def _continues(pieces: list[Piece], prose: list[int], inner: Region, outer: Region) -> bool:
    """Whether `outer` adds more of the same text: prose, code, or sections beside `inner`."""
    added = [*range(outer.start, inner.start), *range(inner.end, outer.end)]
    level = pieces[inner.start].level
    if any(prose[at] and pieces[at].kind is BlockKind.CODE for at in added) or (
        level > 1 and any(pieces[at].level == level for at in added)
    ):
        return True
    return sum(prose[at] for at in added) >= _MORE_PROSE * sum(len(pieces[at].text) for at in added)


def _drop_link_lists(pieces: list[Piece], kept: list[bool]) -> None:
    """A link alone on its line is navigation, unless it is part of something that is not."""
    links = [at for at, piece in enumerate(pieces) if piece.linked and _is_link(piece)]
    if not links:
        return
    plain = [piece for piece in pieces if not _is_link(piece)]
    holders = {piece.holder for piece in plain}
    lists = Counter(piece.list_id for piece in plain)
    lists.subtract(pieces[at].list_id for at in links)
    for at in links:
        piece = pieces[at]
        unlinked = len(piece.text) - piece.linked
        kept[at] &= (
            piece.kind is BlockKind.HEADING
            or at in holders
            or _describes(piece, pieces)
            or (piece.kind is BlockKind.ITEM and lists[piece.list_id] > 0)
            or (piece.kind is BlockKind.ROW and unlinked > 3 * piece.text.count("|") + 2)
            or (unlinked > 0 and ends_sentence(piece.text))
        )


def _describes(piece: Piece, pieces: list[Piece]) -> bool:
    """A glossary may spell out a term in one link."""
    if piece.kind is not BlockKind.PARAGRAPH or piece.holder < 0:
        return False
    return pieces[piece.holder].kind is BlockKind.TERM and not pieces[piece.holder].linked


def _drop_empty_sections(pieces: list[Piece], kept: list[bool], title: int | None) -> None:
    heading = BlockKind.HEADING
    following = 0  # the level of the next heading, if nothing is kept before it
    for at in reversed(range(len(pieces))):
        piece = pieces[at]
        if not kept[at]:
            continue
        if piece.kind is not heading:
            following = 99
        elif (piece.level or 7) >= following and at != title and _lost_its_body(kept, at):
            kept[at] = False
        else:
            following = piece.level or 7


def _lost_its_body(kept: list[bool], at: int) -> bool:
    return at + 1 == len(kept) or not kept[at + 1]
