"""Starts the app, after asking the terminal what it can draw, which needs the terminal to itself."""

from tbcap_tui.curation.project import Project
from tbcap_tui.curation.views import View
from tbcap_tui.tui.app import TbcapApp
from tbcap_tui.tui.config import load_config
from tbcap_tui.tui.key_gate import keep_escapes_apart
from tbcap_tui.tui.terminal import prepare_pictures


def launch(project: Project, view: View) -> None:
    config = load_config()
    if project.has_pictures():
        prepare_pictures()
    if not any("alt+" in keys for keys in config.keymap.values()):
        keep_escapes_apart()
    app = TbcapApp(project, view, config)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
