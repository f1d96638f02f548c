"""The routes. Each hands its work to a worker, and none takes a path or an address."""

import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PureWindowsPath

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

import quoth
from quoth.api.batches import Failure, Problem, name_of, parsed
from quoth.api.collection import Collection
from quoth.document import Document
from quoth.errors import LimitError, QuothError, ReadError
from quoth.interfaces.clients import USUAL_REACH, Context, answer_for, context_in
from quoth.interfaces.render.html import ASSETS
from quoth.interfaces.web import page, schema
from quoth.interfaces.web.guard import Guard
from quoth.interfaces.web.replies import json_reply, refusal, status_of
from quoth.interfaces.web.workers import Workers
from quoth.readers import read_stream
from quoth.readers.detect import COMPRESSIONS, HEAD_BYTES, format_of
from quoth.readers.records import request_from

MAX_BODY = 16 << 20  # bytes

# An archive may unpack to far more than was sent, and a man page is read by another program.
_NEVER_UPLOADED = ("7z", "zim", "man")

router = APIRouter()


def build_app(
    collection: Collection, *, token: str | None = None, workers: int = 1, host: str = "127.0.0.1"
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.workers = Workers(collection, workers)
        yield
        app.state.workers.close()

    app = FastAPI(
        title="Quoth",
        summary=quoth.__doc__,
        version=quoth.__version__,
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load their scripts from elsewhere
        redoc_url=None,
    )
    app.include_router(router)
    app.mount("/assets", StaticFiles(directory=ASSETS))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Guard, token=token, host=host)
    for kind in (QuothError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _failed)
    schema.complete(app.openapi(), needs_token=bool(token))
    return app


@router.post("/v1/ask", operation_id="ask", openapi_extra=schema.ASK)
async def ask(request: Request) -> Response:
    """Answer a question in quotes, or summarize if there is none.

    A request that brings documents is answered from those alone, and any other from what the
    server offers. No answer is a result: its status is 200, and `no_answer` says why.
    """
    return json_reply(*await _workers(request).run(_answer, await _body(request)))


@router.get("/v1/context", operation_id="context", openapi_extra=schema.CONTEXT)
async def context(
    request: Request, document: str, start: int, end: int, reach: int = USUAL_REACH
) -> Response:
    """The text around a quote from one of the server's documents: `reach` characters each way."""
    found = await _workers(request).run(_context, document, start, end, reach)
    return json_reply(found) if found else refusal(404, "not_found", "no document has this id")


@router.post("/v1/read", operation_id="read", openapi_extra=schema.READ)
async def read(request: Request, name: str) -> Response:
    """The documents in the file that is the request's body. `name` only tells its format."""
    return json_reply(await _workers(request).run(_read, name, await _body(request)))


@router.get("/health", operation_id="health", openapi_extra=schema.HEALTH)
async def health() -> Response:
    """Whether the server is up. It needs no token."""
    return json_reply({"status": "ok"})


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    return HTMLResponse(*await _workers(request).run(page.whole, dict(request.query_params)))


@router.post("/results", include_in_schema=False)
async def results(request: Request) -> Response:
    return HTMLResponse(*await _workers(request).run(page.results, await _body(request)))


@router.get("/docs", include_in_schema=False)
async def docs(request: Request) -> Response:
    return HTMLResponse(page.reference(request.app.openapi()))


def _workers(request: Request) -> Workers:
    return request.app.state.workers


async def _body(request: Request) -> bytes:
    too_large = LimitError(f"the request is larger than {MAX_BODY >> 20} MB")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_BODY:
            raise too_large
    return bytes(body)


async def _failed(_: Request, error: Exception) -> Response:
    if isinstance(error, QuothError):
        return refusal(status_of(error), error.code, str(error))
    if isinstance(error, HTTPException):
        code = error.detail.lower().replace(" ", "_")
        return refusal(error.status_code, code, error.detail.lower(), headers=error.headers)
    if isinstance(error, RequestValidationError):
        problems = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
        return refusal(400, "bad_request", "; ".join(problems))
    if isinstance(error, ClientDisconnect):
        return refusal(400, "bad_request", "the request was cut short")
    return refusal(500, "internal", "a fault in Quoth: the server's log shows where")


def _answer(collection: Collection, body: bytes) -> tuple[object, int]:
    fields = parsed(body)
    try:
        return answer_for(collection, request_from(fields)), 200
    except QuothError as error:
        return Failure(name_of(fields), Problem(error.code, str(error))), status_of(error)


def _context(collection: Collection, name: str, start: int, end: int, reach: int) -> Context | None:
    document = collection.document(name)
    return context_in(document, start, end, reach) if document else None


def _read(_: Collection, name: str, body: bytes) -> list[Document]:
    name = PureWindowsPath(name).name or "file"
    is_packed = body.startswith(tuple(COMPRESSIONS.values()))
    if is_packed or format_of(name, body[:HEAD_BYTES]) in _NEVER_UPLOADED:
        raise ReadError(f"{name}: archives and man pages are read only from the command line")
    return list(read_stream(name, io.BytesIO(body)))
