"""Puts chosen rows in the order in which they read best."""

from collections.abc import Sequence

from quoth.text.table import Table


def by_section(table: Table, rows: Sequence[int]) -> list[int]:
    """Sections in the order in which they were first chosen from, each in reading order."""
    sections = dict.fromkeys(table.section[row] for row in rows)
    rank = {section: place for place, section in enumerate(sections)}
    return sorted(rows, key=lambda row: (rank[table.section[row]], row))
