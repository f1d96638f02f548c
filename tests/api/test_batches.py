import io

import pytest

import quoth
from quoth.api.batches import Job
from quoth.sources.parallel import ordered_map

TEXT = "One is here. Two is there. Three is gone."


def test_settings_are_defaults_and_a_bad_request_fails_alone():
    requests = [{"id": "a"}, {"id": "b", "kind": "poem"}, quoth.Request(id="c", sentences=2)]
    first, bad, last = quoth.batch(requests, TEXT, method="lead", sentences=1)
    assert (len(first.quotes), len(last.quotes)) == (1, 2)
    assert (bool(bad), bad.id, bad.error.code) == (False, "b", "bad_request")


def test_json_as_other_programs_write_it():
    (answer,) = quoth.batch([b'{"documents": ["Cut \\ud83d\tshort."], "x": NaN}'], method="lead")
    assert answer.text == "Cut \ufffd short."


def test_workers_give_the_answers_of_one_process(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    requests = [{"id": number, "sentences": number % 4} for number in range(12)]
    job = Job([tmp_path, io.BytesIO(b"Four was piped.")], method="lead")
    assert list(ordered_map(job, requests, workers=2, serial_seconds=0)) == list(map(job, requests))


@pytest.mark.parametrize(("requests", "workers"), [({"question": "Why?"}, None), ([{}], -1)])
def test_a_mistaken_call_is_refused(requests, workers):
    with pytest.raises(quoth.RequestError):
        list(quoth.batch(requests, TEXT, workers=workers))
