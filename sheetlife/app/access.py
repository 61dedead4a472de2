"""Who may speak to the server: only the page of this run, in a browser on this computer.

Other sites in the same browser, and other accounts on the same computer, can reach the loopback
address too. They do not know the token, which is the first part of every path. It is not in a
cookie, because a browser would send that to every other port of the address.
"""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sheetlife.app.texts import in_every_language
from sheetlife.messages import message

LOOPBACK = "127.0.0.1"

_CONTENT_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy allowed, the browser itself refuses to turn any text into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_CONTENT_POLICY),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Address:
    """Where the page of one run is."""

    port: int
    token: str

    @property
    def hosts(self) -> set[str]:
        """A site can point a name of its own at the loopback address, but not one of these."""
        port = "" if self.port == 80 else f":{self.port}"
        return {LOOPBACK + port, "localhost" + port}

    def __str__(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/{self.token}/"


def restricted(app: ASGIApp, address: Address) -> ASGIApp:
    """The app behind the checks, with the protective headers on every answer."""

    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(event: Message) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(_HEADERS)
            await send(event)

        answer = app if _is_allowed(scope, address) else _refusal()
        await answer(scope, receive, send_protected)

    return check


def _is_allowed(scope: Scope, address: Address) -> bool:
    headers = Headers(scope=scope)
    host, origin = headers.get("host"), headers.get("origin")
    token = scope["path"].removeprefix("/").partition("/")[0]
    only_reads = scope["method"] in ("GET", "HEAD")
    return (
        compare_digest(token.encode(errors="replace"), address.token.encode())
        and host in address.hosts
        and (origin == f"http://{host}" or (only_reads and origin is None))
    )


def _refusal() -> PlainTextResponse:
    """Most who see this have come back to the tab or the bookmark of an earlier run."""
    return PlainTextResponse("\n\n".join(in_every_language(message("app.refused")).values()), 403)
