"""Hands keys to the app one at a time.

Textual sends each key to whatever has the focus when it arrives, without waiting for the key before. Typed ahead,
`e` and a word would open an editor and then run the word's letters as commands on the page.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Event, Key, Paste
from textual.message_pump import MessagePump
from textual.widgets import Input

from tbcap_tui.plain import printable

# A key is handled in one pass up from the focus, and the messages that it causes in the next.
_QUIET_PASSES = 2
_KEY_AFTER_ESCAPE = re.compile(r"(?<=\x1b)(?=[^\[\]OP_\\])")
HOLDS_KEYS = "holds-keys"  # the class of a screen that makes keys wait until it has closed
_CLOSING_POLL_SECONDS = 0.02


class Pasted(Paste):
    """Its text is safe to show, and `raw` keeps the tabs of a table."""

    def __init__(self, raw: str) -> None:
        super().__init__(printable(raw.replace("\r\n", "\n").replace("\r", "\n").expandtabs(1)))
        self.raw = raw


Pasted.handler_name = Paste.handler_name  # Textual names a handler after the class


class KeyGate:
    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: asyncio.Queue[Event] = asyncio.Queue()

    def add(self, event: Event) -> None:
        if isinstance(event, Key) and self._is_held and event.key in ("escape", "ctrl+c"):
            while not self._waiting.empty():  # they were meant for what the job would have left
                self._waiting.get_nowait()
                self._waiting.task_done()
            self._app.call_later(self._deliver, event)
            return
        self._waiting.put_nowait(event)

    @property
    def _is_held(self) -> bool:
        return bool(self._app.screen_stack) and self._app.screen.has_class(HOLDS_KEYS)

    async def idle(self) -> None:
        await self._waiting.join()

    async def run(self) -> None:
        await self._settle()
        while True:
            event = await self._waiting.get()
            if isinstance(event, Paste) and isinstance(self._app.focused, Input):
                event.text = " ".join(event.text.split("\n")).strip()  # it would keep the first line alone
            self._app.call_later(self._deliver, event)
            await _caught_up(self._app)
            await self._settle()
            self._waiting.task_done()
            while self._is_held:
                await asyncio.sleep(_CLOSING_POLL_SECONDS)
                await self._settle()

    async def _settle(self) -> None:
        app, quiet = self._app, 0
        while quiet < _QUIET_PASSES and app.screen_stack:
            screen, focused = app.screen, app.focused
            for pump in (focused or screen).ancestors_with_self:
                await _caught_up(pump)
            quiet = quiet + 1 if app.screen_stack and (screen, focused) == (app.screen, app.focused) else 0


async def _caught_up(pump: MessagePump) -> None:
    """Waits until the pump has handled what it holds now, or has closed."""
    reached = asyncio.Event()
    accepted = pump.call_later(reached.set)
    while accepted and not reached.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_POLL_SECONDS):
                await reached.wait()
        accepted = reached.is_set() or pump.call_later(reached.set)


def keep_escapes_apart() -> None:
    """On a busy machine, esc and the next key arrive in one read. Textual would take them for alt and that key."""
    feed = XTermParser.feed

    def feed_apart(parser: XTermParser, data: str) -> Any:
        return feed(parser, _KEY_AFTER_ESCAPE.sub("[27u", data))  # completes the kitty protocol's code for esc

    XTermParser.feed = feed_apart  # type: ignore[method-assign, assignment]
