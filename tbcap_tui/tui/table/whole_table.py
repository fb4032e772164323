"""The table screen's ways out and in: the curator's editor, the clipboard, and the picture's viewer."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import mkdtemp

import click
from textual.app import SuspendNotSupported

from tbcap_tui.curation.edits import ranges, table_text
from tbcap_tui.curation.pictures import NO_PICTURE
from tbcap_tui.errors import TbcapError
from tbcap_tui.tui import terminal
from tbcap_tui.tui.screens.actions import Actions
from tbcap_tui.tui.table.forms import TableEditor


class WholeTable(Actions):
    def action_edit_text(self) -> None:
        key, text = (self.desk.need_page().id, self.desk.need_table().id), table_text.as_text(self.desk.need_table())
        if not (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
            self.app.push_screen(TableEditor(text, self._rewrite))
            return
        file = self.session.unread_texts.get(key) or Path(mkdtemp(prefix="tbcap-"), "table.tsv")
        if not file.exists():
            file.write_text(text, "utf-8")
        self.session.unread_texts[key] = file
        try:
            if self._run(editor, file) == 0:
                self._rewrite(file.read_text("utf-8"))
        except (TbcapError, OSError, ValueError) as error:
            again = self.session.key_for("grid.edit_text")
            raise TbcapError(f"{error} Your text is kept in {file}, and {again} opens it again.") from None
        self.session.unread_texts.pop(key).unlink()

    def action_copy(self) -> None:
        text = "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in self.desk.need_table().rows)
        self.session.say(f"{terminal.copy(self.app, text)}: the table, with tabs between its cells.")

    def action_open_crop(self) -> None:
        page, table, sheet = self.desk.need_page(), self.desk.need_table(), self.desk.sheet

        def write(*_: object) -> Path:
            picture = self.session.pictures.crop(page, table, sheet)
            if picture is None:
                raise TbcapError(NO_PICTURE)
            picture.save(file := Path(mkdtemp(prefix="tbcap-"), f"table-{table.id}.png"))
            return file

        self.session.jobs.start("Cropping", write, self._show)

    def action_next_table(self) -> None:
        ids = [table.id for table in self.desk.need_page().state.reading.tables]
        self.desk.select(ids[(ids.index(self.desk.need_table().id) + 1) % len(ids)])

    def _run(self, editor: str, file: Path) -> int:
        """An editor that ends with an error asks to change nothing."""
        # Windows keeps the quotes around a path, and finds code.cmd only by its full name.
        program, *options = (word.strip('"') for word in shlex.split(editor, posix=os.name != "nt") or [editor])
        command = [shutil.which(program) or program, *options, str(file)]
        try:
            with self.app.suspend():
                try:
                    return subprocess.call(command)
                except OSError as error:  # raised inside, it would leave the app suspended
                    failure = error
        except SuspendNotSupported:
            return subprocess.call(command)
        raise failure

    def _rewrite(self, text: str) -> None:
        written = table_text.from_text(text)
        self.session.apply(lambda page: ranges.rewrite(page.state, self.desk.need_table().id, written))

    def _show(self, file: Path) -> None:
        if terminal.has_display():
            click.launch(str(file))
        self.session.say(f"The table's picture is {file}")
