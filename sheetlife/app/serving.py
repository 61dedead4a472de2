"""One run of the server: its port and token, the browser, and its end."""

import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from secrets import token_hex
from threading import Thread

import uvicorn

from sheetlife.app.access import LOOPBACK, Address, restricted
from sheetlife.app.jobs import Jobs
from sheetlife.app.routes import Site
from sheetlife.app.store import open_store
from sheetlife.feedback import notices
from sheetlife.messages import message

_TICKS_A_SECOND = 10
"""How often uvicorn calls `on_tick`."""


def serve(
    *,
    port: int = 0,
    open_browser: bool = True,
    lang: str | None = None,
    announce: Callable[[str], None] | None = None,
    idle_limit: float | None = None,
) -> None:
    """Serve the page until it is quit or Ctrl-C is pressed.

    `announce` is given its address, which already works. The page is in `lang`, or else in the
    browser's language. With `idle_limit`, the run ends after so many seconds with no page open.
    """
    listener, was_taken = _listen(port)
    with listener, open_store() as store, closing(Jobs(store.folder)) as jobs:
        address = Address(listener.getsockname()[1], token_hex(16))
        site = Site(store, jobs, on_visit=lambda: server.visit(), on_quit=lambda: server.quit())
        server = _Server(
            uvicorn.Config(
                restricted(site.app(address.token), address),
                loop="asyncio",
                http="h11",
                ws="none",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=2,
            ),
            idle_limit,
        )
        link = f"{address}?lang={lang}" if lang else str(address)
        with suppress(KeyboardInterrupt):
            if announce:
                announce(link)
            if was_taken:
                notices.info(message("app.port_taken", port=port, instead=address.port))
            if open_browser:
                # In a thread, because some browsers do not return until they are closed.
                Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            server.run([listener])


class _Server(uvicorn.Server):
    """Counts idle time in ticks and not by the clock, so that a laptop's sleep is none of it."""

    def __init__(self, config: uvicorn.Config, idle_limit: float | None) -> None:
        super().__init__(config)
        self._idle_limit = idle_limit
        self._idle_ticks = 0

    def visit(self) -> None:
        self._idle_ticks = 0

    def quit(self) -> None:
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Also a closed terminal's, whose KeyboardInterrupt would be lost inside a request."""
        with ExitStack() as stack:
            hang_up = getattr(signal, "SIGHUP", None)
            if hang_up and signal.getsignal(hang_up) is signal.default_int_handler:
                signal.signal(hang_up, lambda *_: self.quit())
                stack.callback(signal.signal, hang_up, signal.default_int_handler)
            stack.enter_context(super().capture_signals())
            yield

    async def on_tick(self, counter: int) -> bool:
        self._idle_ticks += 1
        if self._idle_limit and self._idle_ticks > self._idle_limit * _TICKS_A_SECOND:
            self.quit()
        return await super().on_tick(counter)


def _listen(port: int) -> tuple[socket.socket, bool]:
    """A socket on that port or else on a free one, and whether it had to be another."""
    # Unless TCP is named, asyncio leaves small answers waiting to be sent with others.
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    if sys.platform == "win32":  # or another program could bind the same port over ours
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:  # or the port would stay taken for a minute after a run
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((LOOPBACK, port))
        listener.listen()
    except OSError:
        listener.close()
        if not port:
            raise
        return _listen(0)[0], True
    return listener, False
