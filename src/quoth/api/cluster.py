"""A batch on Ray Data. The cluster only answers: files are read and written on this machine.

So the nodes need share no storage, and an answer that Ray computes twice is still written once.
"""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from quoth.api.batch_files import Line, answer_schema, as_table, files_in, lines_of, write_parts
from quoth.api.ray_connection import connected
from quoth.errors import RequestError, SetupError

Reply: TypeAlias = Callable[[list[Line]], tuple[list[bytes], int]]  # answers, and how many failed
IsLight: TypeAlias = Callable[[bytes | str], bool]  # whether a request is quick to answer

CHUNK_LINES, CHUNK_BYTES = 128, 1 << 21  # a second or so of work, against milliseconds to send it
_LIGHT_SHARE = 1 / 16  # of a line, since short posts' headlines are found many at a time
RETRIES = 10  # of a chunk whose worker is lost; without a bound, one fatal record never ends


class Tally(NamedTuple):
    requests: int
    failures: int


def run(
    reply: Reply,
    source: Path,
    folder: Path,
    address: str,
    workers: int | None = None,
    *,
    is_light: IsLight = lambda _: False,
) -> Tally:
    """Answer the requests in a file or a folder, in order and each once, into a new folder."""
    if not (find_spec("ray") and find_spec("pyarrow")):
        raise SetupError("--ray needs an extra: pip install 'quoth[ray]'")
    files = [file.absolute() for file in files_in(source)]
    schema = answer_schema(files[0])
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RequestError(f"{folder} is in use: name a new or empty folder as --output")
    folder.mkdir(parents=True, exist_ok=True)
    requests = failures = 0

    def answers() -> Iterator[Any]:
        nonlocal requests, failures
        for chunk, tally in _answered(
            partial(_read, is_light), partial(_answer, reply, schema), files, workers
        ):
            requests, failures = requests + tally.requests, failures + tally.failures
            yield chunk

    with connected(address, workers):
        write_parts(answers(), folder, schema)
    return Tally(requests, failures)


def _answered(
    read: Callable[[Any], Any], answer: Callable[[Any], Any], files: list[Path], most: int | None
) -> Iterator[Any]:
    """Each row that passes through Ray is one pickled chunk, so no request's shape can upset it."""
    import ray
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    start = ray.data.from_items([{"files": [str(file) for file in files]}])
    start.context.execution_options.preserve_order = True
    start.context.target_max_block_size = 1  # byte: each chunk is a block, and so a task
    here = {"ray.io/node-id": ray.get_runtime_context().get_node_id()}
    chunks = start.map_batches(read, batch_size=None, num_cpus=0, label_selector=here)
    with warnings.catch_warnings(action="ignore"):  # max_retries is deprecated, with no successor
        answered = chunks.map_batches(
            answer,
            batch_size=None,
            compute=ray.data.TaskPoolStrategy(size=most),
            num_cpus=1,
            max_retries=RETRIES,
        )
    for batch in answered.iter_batches(batch_size=None):
        yield from map(pickle.loads, batch["chunk"])


def _read(is_light: IsLight, batch: Any) -> Iterator[dict[str, list[bytes]]]:
    for name in batch["files"][0]:
        with Path(name).open("rb") as stream:
            for lines in chunks_of(lines_of(stream), is_light):
                yield {"chunk": [pickle.dumps(lines)]}


def chunks_of(lines: Iterable[Line], is_light: IsLight) -> Iterator[list[Line]]:
    chunk: list[Line] = []
    work, size = 0.0, 0
    for line in lines:
        chunk.append(line)
        work, size = work + (_LIGHT_SHARE if is_light(line[1]) else 1), size + len(line[1])
        if work >= CHUNK_LINES or size >= CHUNK_BYTES:
            yield chunk
            chunk, work, size = [], 0, 0
    if chunk:
        yield chunk


def _answer(reply: Reply, schema: Any, batch: Any) -> dict[str, list[bytes]]:
    lines, failures = reply([line for chunk in batch["chunk"] for line in pickle.loads(chunk)])
    tally = Tally(len(lines), failures)
    return {
        "chunk": [pickle.dumps((as_table(lines, schema) if schema else b"".join(lines), tally))]
    }
