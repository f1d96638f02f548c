import math

import pytest

import quoth
from quoth.kinds.howto.bag_of_relations.index import Index, trained
from quoth.kinds.howto.bag_of_relations.units import Bag, Concept, Unit, bigrams, relations
from quoth.text.syntax import parse


def action(verb, noun):
    return Unit("obj", (Concept(verb, "VERB"), Concept(noun, "NOUN")))


def page(*units):
    return Bag([Unit("word", (concept,)) for unit in units for concept in unit.concepts], [*units])


WASH, DRY = action("wash", "car"), action("dry", "window")
INDEX = Index([page(WASH, DRY, action("sing", "song")), page(WASH, WASH, DRY)])


def test_units_of_a_sentence():
    (tree,) = parse(["Wash the dirty car."])
    assert list(map(str, relations(tree))) == ["amod(car dirty)", "obj(wash car)"]
    assert list(map(str, bigrams(tree))) == ["pair(wash dirty)", "pair(dirty car)"]


def test_a_key_concept_is_on_two_pages_and_a_rare_word_counts_for_more():
    assert INDEX.units.weights == {WASH: 3, DRY: 2}
    rated = Index([page(action("make", "gasket"))] * 2).concepts.best(2)
    assert list(rated) == ["word(gasket)", "word(make)"]


def test_ratings_spread_by_distance_in_wordnet():
    assert INDEX.units.rating(action("wash", "automobile")) == 3 / 2
    assert INDEX.units.rating(action("wash", "motor vehicle")) == 3 / 3
    assert INDEX.units.rating(action("wash", "idea")) == 0
    assert INDEX.units.rating(Unit("conj", WASH.concepts)) == 0


def test_quality_is_mean_rating_times_coverage():
    assert math.isclose(INDEX.units.quality([WASH, WASH, DRY]), 8 / 3)
    assert INDEX.units.quality([WASH]) == 3 / 2
    assert INDEX.units.quality([]) == 0
    assert INDEX.units.sentence_quality([WASH, WASH, DRY]) == 5


def test_the_best_pages_train_the_index():
    strays = [page(action("sing", "song"))] * 2
    assert list(trained([*strays, *[page(WASH)] * 5]).units.weights) == [WASH]


GUIDES = [
    """I have had this car for years. Rinse the car with a hose. My neighbour likes to watch.
Fill a bucket with soap. Scrub the doors with a sponge. Dry the car with a towel.

- a hose
- a bucket
- soap
- a sponge
- a towel

Elsewhere:

- Horoscopes
- Crosswords
""",
    "1. Rinse the car with the hose.\n2. Fill the bucket with soap.\n"
    "3. Scrub the doors with a sponge.\n",
    "Dry the car with a towel. Polish the mirrors.",
]


@pytest.mark.parametrize("variant", ["", ":bigram", ":unigram"])
def test_the_best_page_is_summarized_at_the_length_of_the_shortest_step_list(variant):
    guides = [quoth.Document(title="Washing a car", text=text) for text in GUIDES]
    answer = quoth.ask(
        "How do I wash a car?", guides, method=f"bag-of-relations{variant}", explain=True
    )
    steps = [quote for quote in answer.quotes if quote.role == "step"]
    assert len(steps) == answer.details["summary_length"] == 3
    assert {quote.document for quote in steps} == {"0"} == {next(iter(answer.details["quality"]))}
    assert [quote.start for quote in steps] == sorted(quote.start for quote in steps)
    assert "neighbour" not in answer.text
    assert "a sponge" in [quote.text for quote in answer.quotes if quote.role == "need"]
    assert "Horoscopes" not in answer.text
