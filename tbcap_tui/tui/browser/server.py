"""Serves the scene to whoever has its address. It only reads, and listens on the loopback address alone."""

import errno
import io
import json
import logging
import re
import secrets
import socket
import threading
from collections.abc import Iterable
from http import HTTPStatus
from importlib import resources
from typing import Any, NamedTuple, Self
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress import wasyncore
from waitress.server import create_server

from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.pictures import NO_PICTURE, PictureLoader
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.page import PAGE_SIDE
from tbcap_tui.tui.browser.scene import Print, Scene
from tbcap_tui.tui.changes import failure_words

_LOOPBACK = "127.0.0.1"
_OWN_HOST = re.compile(r"(?i)(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?")  # a tunnel can have any port
_FILES = {"": "text/html", "follow.js": "text/javascript", "follow.css": "text/css"}
_SCENE, _PRINT = re.compile(r"scene/([0-9]{1,12})"), re.compile(r"print/([0-9]{1,12})/([0-9]{3,4})")
_WAIT_SECONDS = 5  # a reloaded page leaves a thread waiting for so long
_THREADS, _MOST_BYTES = 12, 1000
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]


class _Reply(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    kind: str = "text/plain"


class PrintServer:
    def __init__(self, project: Project, port: int) -> None:
        """Port 0 is any that is free."""
        self._project, self._pictures, self._token = project, PictureLoader(project), secrets.token_urlsafe(16)
        self._changed, self._is_closed = threading.Condition(), False
        self._scene, self._version = Scene("Starting"), 1
        self._numbers: dict[Print, int] = {}  # only what the terminal has been on, or is about to be, can be asked for
        self._prints: dict[int, Print] = {}
        listener = _listening(port)
        self.port: int = listener.getsockname()[1]
        self.address = f"http://{_LOOPBACK}:{self.port}/{self._token}/"
        logging.getLogger("waitress").addHandler(logging.NullHandler())  # or its warnings are drawn over the app
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            self._answer, self._channels, sockets=[listener], threads=_THREADS, max_request_body_size=_MOST_BYTES
        )
        self._thread = threading.Thread(target=self._server.run, name="browser", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self._server.task_dispatcher.shutdown(timeout=1)
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(1)

    def show(self, scene: Scene) -> None:
        with self._changed:
            if scene != self._scene:
                for each in filter(None, (scene.shown, *scene.likely_next)):
                    self._prints[self._numbers.setdefault(each, len(self._numbers))] = each
                self._scene, self._version = scene, self._version + 1
                self._changed.notify_all()

    def _answer(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        status, body, kind = self._reply(request)
        caching = "private, max-age=86400" if kind.startswith("image") else "no-store"
        content = kind + "; charset=utf-8" * kind.startswith("text")
        headers = [*_HEADERS, ("Content-Type", content), ("Cache-Control", caching), ("Allow", "GET, HEAD")]
        start(f"{status.value} {status.phrase}", [*headers, ("Content-Length", str(len(body)))])
        return [body] * (request["REQUEST_METHOD"] != "HEAD")

    def _reply(self, request: WSGIEnvironment) -> _Reply:
        token, slash, path = request["PATH_INFO"].removeprefix("/").partition("/")
        if not _OWN_HOST.fullmatch(request.get("HTTP_HOST", "")):
            return _Reply(HTTPStatus.FORBIDDEN, b"This page answers only as 127.0.0.1 or localhost.")
        if not (slash and secrets.compare_digest(token.encode(), self._token.encode())):
            return _Reply(HTTPStatus.FORBIDDEN, b"Use the whole address that tbcap printed. Each run has a new one.")
        if request["REQUEST_METHOD"] not in ("GET", "HEAD"):
            return _Reply(HTTPStatus.METHOD_NOT_ALLOWED, b"This page only shows. Decide in the terminal.")
        if path in _FILES:
            file = resources.files(__package__).joinpath(path or "follow.html")
            return _Reply(HTTPStatus.OK, file.read_bytes(), _FILES[path])
        if found := _SCENE.fullmatch(path):
            return self._scene_after(int(found[1]))
        if (found := _PRINT.fullmatch(path)) and (wanted := self._prints.get(int(found[1]))):
            return self._picture(wanted, int(found[2]))
        return _Reply(HTTPStatus.NOT_FOUND, b"There is no such page.")

    def _scene_after(self, version: int) -> _Reply:
        """Waits for another scene than the browser has."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != version or self._is_closed, _WAIT_SECONDS)
            (title, shown, marks, ahead), version = self._scene, self._version

        def stated(each: Print) -> dict[str, float]:
            box = each.close_up.box
            return {
                "number": self._numbers[each],
                "share": (box.y1 - box.y0 if each.close_up.turn else box.x1 - box.x0) / PAGE_SIDE,
            }

        scene = {
            "version": version,
            "title": title,
            "print": shown and stated(shown),
            "marks": [{**mark._asdict(), "box": shown.close_up.shares(mark.box)} for mark in marks if shown],
            "ahead": [*map(stated, ahead)],
        }
        return _Reply(HTTPStatus.OK, json.dumps(scene).encode(), "application/json")

    def _picture(self, wanted: Print, pixels: int) -> _Reply:
        try:
            picture = self._pictures.close_up(load_page(self._project, wanted.page_id), wanted.close_up, pixels)
        except Exception as error:
            return _Reply(HTTPStatus.NOT_FOUND, failure_words(error).encode(errors="replace"))
        if picture is None:
            return _Reply(HTTPStatus.NOT_FOUND, NO_PICTURE.encode())
        picture.save(file := io.BytesIO(), "JPEG", quality=88)  # a PNG takes five times as long to make
        return _Reply(HTTPStatus.OK, file.getvalue(), "image/jpeg")


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = (
            "is taken, perhaps by another review"
            if error.errno == errno.EADDRINUSE
            else f"cannot be used ({error.strerror})"
        )
        raise TbcapError(f"Port {port} {cause}. Choose another with --port, or any free one with --port 0.") from None
