"""The files of a batch: requests in JSON Lines or Parquet, and a folder of answers in the same."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, AnyStr, TypeAlias, cast

import msgspec
from msgspec import inspect

from quoth.answer import Answer
from quoth.api.batches import LONGEST_REQUEST, Failure
from quoth.errors import ReadError, RequestError, SetupError

Line: TypeAlias = tuple[int, bytes | str]  # its number, from 1, and one JSON request

FINISHED = "_SUCCESS"  # the empty file by which data tools know that a folder is whole
CHUNKS_IN_PART = 1000
_PARQUET = b"PAR1"
_ROWS_AT_ONCE = 256


def lines_of(stream: io.BufferedReader) -> Iterator[Line]:
    """The requests in JSON Lines, plain or gzipped, or in the rows of a Parquet file."""
    return ((number, line) for number, line in enumerate(_lines(stream), 1) if not line.isspace())


def _lines(stream: io.BufferedReader) -> Iterator[bytes | str]:
    head = stream.peek(4)[:4]
    if head == _PARQUET:
        yield from _rows(stream)
    elif head[:2] == b"\x1f\x8b":
        yield from _unpacked(stream)
    elif head[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # as PowerShell's > writes
        yield from _bounded(io.TextIOWrapper(stream, "utf-16", "replace"), "\n")
    else:
        yield from _bounded(stream, b"\n")


def _bounded(stream: IO[AnyStr], end: AnyStr) -> Iterator[AnyStr]:
    """Of a line that is too long, only enough to be refused."""
    while line := stream.readline(LONGEST_REQUEST + 1):
        yield line
        while len(line) > LONGEST_REQUEST and not line.endswith(end):
            line = stream.readline(LONGEST_REQUEST + 1)


def _unpacked(stream: io.BufferedReader) -> Iterator[bytes]:
    try:
        yield from _bounded(cast(IO[bytes], gzip.GzipFile(fileobj=stream)), b"\n")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ReadError("the requests are in a damaged or truncated gzip file") from error


def files_in(source: Path) -> list[Path]:
    """A file, or the files of a folder but for those that data tools hide."""
    if not source.is_dir():
        if source.exists() and not source.is_file():
            raise RequestError(f"{source}: a cluster reads a file or a folder, not a pipe")
        source.open("rb").close()
        return [source]
    files = sorted(
        path
        for path in source.rglob("*")
        if path.is_file() and not any(part[0] in "._" for part in path.relative_to(source).parts)
    )
    if not files:
        raise RequestError(f"{source}: no file of requests is in this folder")
    return files


def answer_schema(requests: Path) -> Any:
    """The columns of the answers to a Parquet file, or None if the file is not one."""
    with requests.open("rb") as stream:
        if stream.read(4) != _PARQUET:
            return None
        asked = _parquet_file(stream).schema_arrow
    import pyarrow as pa

    is_numbered = "id" in asked.names and pa.types.is_integer(asked.field("id").type)
    fields = (field for shape in (Answer, Failure) for field in msgspec.structs.fields(shape))
    columns = {f.name: _arrow_type(inspect.type_info(f.type)) for f in fields}
    return pa.schema(columns | {"id": pa.int64() if is_numbered else pa.string()})


def as_table(lines: Iterable[bytes], schema: Any) -> Any:
    """Answers in JSON as a table. What has no fixed shape, such as `details`, stays JSON."""
    import pyarrow as pa

    shape = pa.struct(schema)
    return pa.Table.from_pylist([_fitted(json.loads(line), shape) for line in lines], schema)


def write_parts(chunks: Iterator[Any], folder: Path, schema: Any) -> None:
    """Write chunks, of lines or as tables, in order. A part is hidden until it is whole."""
    for number, first in enumerate(chunks):
        name = f"part-{number:05}.{'parquet' if schema else 'jsonl'}"
        unfinished = folder / f".{name}"
        with ExitStack() as stack:
            writer: Any = stack.enter_context(unfinished.open("wb"))
            if schema:
                from pyarrow.parquet import ParquetWriter

                writer = stack.enter_context(ParquetWriter(writer, schema))
            for chunk in chain([first], islice(chunks, CHUNKS_IN_PART - 1)):
                writer.write(chunk)
        unfinished.rename(folder / name)
    (folder / FINISHED).touch()


def _parquet_file(stream: Any) -> Any:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise SetupError("Parquet needs pyarrow: pip install pyarrow") from None
    try:
        return parquet.ParquetFile(stream if stream.seekable() else io.BytesIO(stream.read()))
    except ArrowException as error:
        raise ReadError(f"{stream.name}: a damaged or truncated Parquet file") from error


def _rows(stream: io.BufferedReader) -> Iterator[bytes]:
    for rows in _parquet_file(stream).iter_batches(_ROWS_AT_ONCE):
        yield from map(msgspec.json.encode, rows.to_pylist(maps_as_pydicts="lossy"))


def _arrow_type(kind: inspect.Type) -> Any:
    import pyarrow as pa

    match kind:
        case inspect.StructType():
            return pa.struct({field.name: _arrow_type(field.type) for field in kind.fields})
        case inspect.VarTupleType():
            return pa.list_(_arrow_type(kind.item_type))
        case inspect.UnionType():
            return _arrow_type(next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
    numbers = {inspect.IntType: pa.int64(), inspect.FloatType: pa.float64()}
    return numbers.get(type(kind), pa.string())


def _fitted(value: Any, shape: Any) -> Any:
    import pyarrow as pa

    if value is None:
        return None
    if pa.types.is_struct(shape):
        return {f.name: _fitted(value[f.name], f.type) for f in shape if f.name in value}
    if pa.types.is_list(shape):
        return [_fitted(item, shape.value_type) for item in value]
    is_text = pa.types.is_string(shape)
    return json.dumps(value, ensure_ascii=False) if is_text and type(value) is not str else value
