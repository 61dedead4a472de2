"""The server's addresses, all of them under the token, and what each answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route

from sheetlife.app import boards, drawings, page
from sheetlife.app.forms import Form
from sheetlife.app.jobs import Jobs
from sheetlife.app.store import Store
from sheetlife.app.tasks import TASKS
from sheetlife.app.texts import in_every_language
from sheetlife.errors import LimitError, SheetlifeError
from sheetlife.messages import message

MAX_FORM = 2_000_000
"""Bytes. The longest class list that may be pasted has half of that."""

_QUICK = {
    "play": boards.play,
    "reshape": drawings.reshape,
    "soup": drawings.soup,
    "figure": drawings.figure,
    "word": drawings.word,
}
"""Answered at once: they read no file, and the size of the page's board bounds their time."""


@dataclass
class Site:
    """The answers of one run."""

    store: Store
    jobs: Jobs
    on_visit: Callable[[], None]
    on_quit: Callable[[], None]

    def app(self, token: str) -> Starlette:
        """The routes, as yet open to anyone."""
        routes = [
            Route("/", lambda _: HTMLResponse(page.html())),
            Route("/api/facts", lambda _: JSONResponse(page.facts())),
            Route("/api/visit", self._visit, methods=["POST"]),
            Route("/api/quit", self._quit, methods=["POST"]),
            Route("/api/boards/{name}", self._answer_quickly, methods=["POST"]),
            Route("/api/uploads", self._receive, methods=["POST"]),
            Route("/api/uploads/{key}", self._forget, methods=["DELETE"]),
            Route("/api/tasks/{name}", self._start, methods=["POST"]),
            Route("/api/jobs/{key}", self._report),
            Route("/api/jobs/{key}", self._discard, methods=["DELETE"]),
            Route("/api/jobs/{key}/{name}", self._hand_over),
            Route("/{path:path}", lambda it: _file(page.assets().get(it.path_params["path"]))),
        ]
        return Starlette(
            routes=[Mount(f"/{token}", routes=routes)],
            exception_handlers={SheetlifeError: _explain, ClientDisconnect: lambda *_: _nothing()},
        )

    async def _visit(self, request: Request) -> Response:
        self.on_visit()
        return _nothing()

    async def _quit(self, request: Request) -> Response:
        self.on_quit()
        return _nothing()

    async def _answer_quickly(self, request: Request) -> Response:
        if not (answer := _QUICK.get(request.path_params["name"])):
            raise HTTPException(404)
        return JSONResponse(await run_in_threadpool(answer, await self._form(request)))

    async def _receive(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        key = await self.store.receive(name, _length(request), request.stream())
        return JSONResponse({"key": key})

    async def _forget(self, request: Request) -> Response:
        self.store.forget(request.path_params["key"])
        return _nothing()

    async def _start(self, request: Request) -> Response:
        if not (task := TASKS.get(request.path_params["name"])):
            raise HTTPException(404)
        form = await self._form(request)
        return JSONResponse({"key": await run_in_threadpool(self.jobs.start, task, form)})

    def _report(self, request: Request) -> Response:
        if not (job := self.jobs.find(request.path_params["key"])):
            return JSONResponse({"error": in_every_language(message("app.job_gone"))}, 404)
        return JSONResponse(job.as_json())

    def _discard(self, request: Request) -> Response:
        self.jobs.discard(request.path_params["key"])
        return _nothing()

    def _hand_over(self, request: Request) -> Response:
        job = self.jobs.find(request.path_params["key"])
        # As an attachment, so that nothing made from users' text is ever opened as a page.
        return _file(job.file(request.path_params["name"]) if job else None, attached=True)

    async def _form(self, request: Request) -> Form:
        if _length(request) > MAX_FORM:
            raise LimitError(message("app.text_too_long"))
        return Form.parse(await request.body(), self.store)


def _length(request: Request) -> int:
    """Known before the body is read. The server ends the body there, whatever else is sent."""
    if "content-length" not in request.headers or "transfer-encoding" in request.headers:
        raise HTTPException(411)
    return int(request.headers["content-length"])


def _file(path: Path | None, attached: bool = False) -> Response:
    if path is None:
        raise HTTPException(404)
    media_type = page.MEDIA_TYPES.get(path.suffix, "application/octet-stream")
    return FileResponse(
        path,
        media_type=media_type,
        headers={"Content-Disposition": "attachment"} if attached else {},
    )


def _explain(request: Request, error: Exception) -> Response:
    assert isinstance(error, SheetlifeError)
    status = 413 if isinstance(error, LimitError) else 400
    return JSONResponse({"error": in_every_language(error)}, status)


def _nothing() -> Response:
    return Response(status_code=204)
