"""Starts the app, after asking the terminal what it can draw, which needs the terminal to itself."""

import threading
from contextlib import ExitStack
from typing import TYPE_CHECKING

from tbcap_tui.curation.project import Project
from tbcap_tui.curation.views import View
from tbcap_tui.tui.app import TbcapApp
from tbcap_tui.tui.config import load_config
from tbcap_tui.tui.key_gate import keep_escapes_apart
from tbcap_tui.tui.terminal import has_display, prepare_pictures

if TYPE_CHECKING:
    from tbcap_tui.tui.browser.server import PrintServer


def launch(project: Project, view: View, port: int | None = None) -> None:
    """With a port, a page for the browser is served for as long as the app runs."""
    config = load_config()
    with ExitStack() as serving:
        server = None if port is None else serving.enter_context(_served(project, port))
        if project.has_pictures():
            prepare_pictures()
        if not any("alt+" in keys for keys in config.keymap.values()):
            keep_escapes_apart()
        app = TbcapApp(project, view, config)
        if server:
            app.session.browser = server
            app.session.say(f"The print is at {server.address}")
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def _served(project: Project, port: int) -> "PrintServer":
    from tbcap_tui.tui.browser.server import PrintServer

    server = PrintServer(project, port)
    print(f"The print is at {server.address}", flush=True)
    if has_display():
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()  # which can wait for it
    else:
        print(f"To see it from another machine: ssh -N -L {server.port}:127.0.0.1:{server.port} HOST", flush=True)
    return server
