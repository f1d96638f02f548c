"""How often the shipped background links a phrase to the article that Wikipedia's editors chose.

Only links whose target is shipped count. The shipped names include anchors that two of these
articles share, which flatters recall a little.
"""

from collections import Counter

from quoth.background import link, open_background
from quoth.background.entity import bare
from training.data import arguments, records

READ = 4000  # characters of each article


def main() -> None:
    background = open_background()
    counts: Counter[str] = Counter()
    for record in records(arguments(__doc__).parse_args().data, "enwiki_linked"):
        texts = record["text"][:READ].split("\n\n")
        chosen = {
            text[mention.start : mention.end]: mention.entity.title
            for text, found in zip(texts, link(background, texts, record["title"]), strict=True)
            for mention in reversed(found)
        }
        for anchor, title in dict(record["links"]).items():
            is_shipped = title in [entity.title for entity in background.senses(bare(title))]
            if is_shipped and any(anchor in text for text in texts):
                counts.update(wanted=1, linked=anchor in chosen, right=chosen.get(anchor) == title)
    print(
        f"{counts['wanted']:,} links: {counts['linked'] / counts['wanted']:.0%} found,"
        f" {counts['right'] / counts['linked']:.0%} of those to the right article"
    )


if __name__ == "__main__":
    main()
