import io
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import quoth
from quoth.interfaces.cli import run

THINGS = "kahvi tee leipä juusto kakku puuro keitto riisi kala peruna omena marja".split()
STORIES = ["Ostin eilen {} kaupasta.", "Meillä kotona {} loppui.", "Naapuri toi {} lahjaksi."]
ASKS = "Kertokaa miten {} säilyy."
POST = "Ostin eilen suklaa kaupasta. Naapuri toi suklaa lahjaksi. Kertokaa miten suklaa säilyy."


def forum(titled=False):
    """People here ask with "Kertokaa", and never use a question mark."""
    chance, posts = random.Random(0), []
    for thing in chance.choices(THINGS, k=60):
        story = [sentence.format(thing) for sentence in chance.sample(STORIES, 3)]
        if titled:
            story.insert(chance.randrange(4), ASKS.format(thing))
            posts.append({"title": f"Miten {thing} säilyy", "text": " ".join(story)})
        else:
            posts += [{"text": ASKS.format(thing)}, {"text": " ".join(story)}]
    return posts


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "forum.model"
    assert quoth.train_headline(forum(), path).one_sentence_posts == 60
    return path


@pytest.mark.parametrize("method", ["auto", "distreg"])
def test_a_forum_teaches_its_own_way_of_asking(model, method):
    assert quoth.headline(POST).text != ASKS.format("suklaa")
    assert quoth.headline(POST, model=model, method=method).text == ASKS.format("suklaa")


def test_a_model_of_format_1_scores_as_when_it_was_made():
    made = Path(__file__).with_name("headline-format-1.model")  # from `forum()`; never remake it
    (quote,) = quoth.headline(POST, model=made, method="distreg").quotes
    assert (quote.text, quote.score) == (ASKS.format("suklaa"), 0.9465)
    assert quoth.headline(POST, model=made).text == quote.text


def test_the_command_learns_from_titles_and_gives_the_same_file_each_time(tmp_path, capfd):
    source, outputs = tmp_path / "posts.jsonl", [tmp_path / "a", tmp_path / "b"]
    source.write_text("\n".join(map(json.dumps, forum(titled=True))))
    for output in outputs:
        assert run(["train", "headline", str(source), "--output", str(output)]) == 0
    assert "60 with a sentence that repeats the title" in capfd.readouterr().err
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
    assert quoth.headline(POST, model=outputs[0]).text == ASKS.format("suklaa")


@pytest.mark.parametrize("posts", [[], [""], forum()[:10], forum()[::2]])
def test_too_few_posts_leave_an_earlier_model_alone(tmp_path, posts):
    (path := tmp_path / "model").write_text("earlier")
    with pytest.raises(quoth.RequestError, match="too few posts"):
        quoth.train_headline(posts, path)
    assert path.read_text() == "earlier"


def test_a_bad_output_is_refused_before_training(tmp_path):
    (source := tmp_path / "post.txt").write_text(POST)
    for output, message in [(source, "also a source"), (tmp_path / "no" / "m", "cannot write")]:
        with pytest.raises(quoth.RequestError, match=message):
            quoth.train_headline(source, output)


def changed(data, **arrays):
    np.savez(file := io.BytesIO(), **dict(np.load(io.BytesIO(data))) | arrays)
    return file.getvalue()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a headline model"),
        (lambda data: pickle.dumps({}), "not a headline model"),
        (lambda data: data[:-40], "damaged"),
        (lambda data: data[:600] + b"spoilt" + data[606:], "damaged"),
        (lambda data: changed(data, weights=np.zeros(3)), "damaged"),
        (lambda data: changed(data, weight=np.array(np.nan)), "damaged"),
        (lambda data: changed(data, quoth_headline_format=np.array(9)), "format 9"),
    ],
)
def test_a_wrong_model_is_named(model, tmp_path, spoil, message):
    (path := tmp_path / "spoilt").write_bytes(spoil(model.read_bytes()))
    with pytest.raises(quoth.SetupError, match=message):
        quoth.headline(POST, model=path)


def test_a_method_that_cannot_use_the_model_says_so(model):
    with pytest.raises(quoth.RequestError, match="auto and distreg"):
        quoth.headline(POST, model=model, method="distnet")
