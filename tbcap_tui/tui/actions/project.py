"""The review screen's actions beyond one page. Each imports what it needs when first used."""

import os
import sys
from contextlib import redirect_stderr
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tbcap_tui.curation import pages, status, views
from tbcap_tui.curation.views import Selection
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.paper.names import short_name
from tbcap_tui.plain import counted
from tbcap_tui.tui.dialogs.basic import confirmation, notice_of
from tbcap_tui.tui.screens.actions import Actions
from tbcap_tui.tui.work.generation import DRAFTING, Order

if TYPE_CHECKING:
    from tbcap_tui.curation.intake.report import ImportReport

_NO, _YES = "no", "yes"


class ProjectActions(Actions):
    def action_generate(self) -> None:
        order = self._order(*self._generation_target())
        self.session.generation.add(order)
        key = self.session.key_for
        self.session.say(f"{DRAFTING} {order.title}. {key('cancel')} cancels, {key('captions')} shows more.")

    def action_captions(self) -> None:
        from tbcap_tui.tui.screens.captions import CaptionsScreen

        page, table_id = self._generation_target()
        self.app.push_screen(CaptionsScreen(self._order(page, table_id)))

    def action_generate_view(self) -> None:
        desk, recipe = self.desk, self.session.generation.recipe
        ids = desk.ids

        def list_orders(progress: Progress, cancelled: IsCancelled) -> list[Order]:
            listed = (pages.load_page(desk.project, page_id) for page_id in ids if not cancelled())
            accepted = (page for page in listed if page.status == "accepted")
            return [self._order(page, table.id) for page in accepted for table in page.state.kept_tables]

        def confirm(orders: list[Order]) -> None:
            if not orders:
                raise TbcapError("This view holds no accepted table.")
            words = f"Draft captions for {counted(len(orders), 'accepted table')} with {recipe.name}?"
            self.app.push_screen(
                confirmation("Generate", words, "Generate", lambda: self.session.generation.add(*orders))
            )

        self.screen.run_waiting("Listing tables", len(ids), list_orders, confirm)

    def action_accept_view(self) -> None:
        self._decide_view("accept")

    def action_reject_view(self) -> None:
        self._decide_view("reject")

    def action_verify(self) -> None:
        from tbcap_tui.curation.verifying.job import VerifyReport, verify
        from tbcap_tui.parallel import usable_cores
        from tbcap_tui.witnesses.second_reader.looking import SecondReader

        notices: list[str] = []
        reader = SecondReader(threads=max(usable_cores() - 1, 1), notify=notices.append)

        def work(progress: Progress, cancelled: IsCancelled) -> VerifyReport:
            with reader:
                return verify(self.desk.project, reader, progress, cancelled)

        def done(report: VerifyReport) -> None:
            self.desk.recount(by_others=True)
            self.session.say(" ".join([str(report), *notices, *report.problems[:1]]), failed=bool(report.problems))

        self.session.jobs.start("Verifying", work, done)

    def action_audit(self) -> None:
        desk = self.desk
        # In random order, so that an audit which is left unfinished is still a fair sample.
        view = replace(desk.view, selection=Selection(show="audit"), order="random")
        if desk.view.selection.show == "audit":
            desk.set_view(replace(view, selection=Selection(), order="doubts"))
        elif pages_due := len(views.page_ids(desk.project, view)):
            desk.set_view(view)
            self.session.say(
                f"{counted(pages_due, 'page')} to check. {self.session.key_for('audit')} leaves the audit."
            )
        else:
            self.session.say(f"Audit: {status.audit_summary(desk.project)}")

    def action_status(self) -> None:
        self.app.push_screen(notice_of("Progress", status.status_lines(status.status(self.desk.project))))

    def action_import(self) -> None:
        from multiprocessing import resource_tracker

        from tbcap_tui.curation.intake.importing import import_paths
        from tbcap_tui.curation.intake.sampling import Sample
        from tbcap_tui.tui.dialogs.forms import Field, Form, Values, whole_number

        def start(values: Values) -> None:
            path, size = _path(values["path"]), whole_number(values, "sample")
            if not path.exists():
                raise TbcapError(f"{path}: no such file or folder.")
            sample = Sample(size, whole_number(values, "seed") or 0, values["passing"] == _YES) if size else None
            if sys.platform != "win32":
                with redirect_stderr(sys.__stderr__):  # Textual's stand-in has no descriptor to hand to a child
                    resource_tracker.ensure_running()

            def work(progress: Progress, cancelled: IsCancelled) -> "ImportReport":
                return import_paths(self.desk.project, [path], sample=sample, progress=progress, cancelled=cancelled)

            self.session.jobs.start("Import", work, self._imported)

        fields = [
            Field("path", hint="a PDF, a page file, a folder, a zip or an export"),
            Field("sample", hint="a number of table pages; nothing for all"),
            Field("seed", "0"),
            Field("passing", _NO, (_NO, _YES)),
        ]
        self.app.push_screen(Form("Import", fields, start))

    def action_export(self) -> None:
        from tbcap_tui.curation.dataset.exporting import export
        from tbcap_tui.curation.dataset.formats.registry import FORMATS, OneFile, format_for
        from tbcap_tui.curation.dataset.selecting import ExportOptions, ExportReport
        from tbcap_tui.tui.dialogs.forms import Field, Form, Values, whole_number

        project, known = self.desk.project, {self.desk.project.setting("export")}

        def start(values: Values) -> None:
            target = _path(values["file"])
            strict, join, crops = (values[name] == _YES for name in ("strict", "join parts", "crops"))
            options = ExportOptions(strict, whole_number(values, "least sentences") or 0, join=join, crops=crops)
            form = values["format"] if values["format"] in FORMATS else None
            if form and target.suffix.lower() in {each.suffix for each in FORMATS.values()}:
                target = target.with_suffix(FORMATS[form].suffix if isinstance(FORMATS[form], OneFile) else "")
            project.refuse_as_target(target)
            format_for(target, form)
            if target.exists() and str(target.absolute()) not in known:
                known.add(str(target.absolute()))
                raise TbcapError(f"{target} exists. Press enter again to replace it.")

            def done(report: ExportReport) -> None:
                project.remember("export", str(target.absolute()))
                project.remember("format", values["format"])
                self.session.say(f"{target}: {report}")

            self.session.jobs.start(
                "Export", lambda *callbacks: export(project, target, options, form, *callbacks), done
            )

        fields = [
            Field(
                "file",
                project.setting("export") or f"{project.path.stem}.json",
                hint="a file, or a folder for a table format",
            ),
            Field("strict", _NO, (_NO, _YES)),
            Field("least sentences", hint="in a caption; 2 for the paper's task"),
            Field("format", project.setting("format") or "by name", ("by name", *FORMATS)),
            Field("crops", _NO, (_NO, _YES)),
            Field("join parts", _NO, (_NO, _YES)),
        ]
        self.app.push_screen(Form("Export the accepted tables", fields, start))

    def _imported(self, report: "ImportReport") -> None:
        self.desk.recount()
        self.session.say(str(report), failed=bool(report.problems))
        if report.problems:
            self.app.push_screen(notice_of("These were not imported", report.problems))

    def _decide_view(self, decision: Literal["accept", "reject"]) -> None:
        from tbcap_tui.curation.edits import bulk

        desk = self.desk
        chosen = bulk.undecided(desk.project, desk.view)
        if not chosen:
            raise TbcapError("This view holds no pending page that nobody edited or flagged.")

        def work(progress: Progress, cancelled: IsCancelled) -> int:
            return bulk.decide_all(desk.project, chosen, decision, "view", progress, cancelled)

        def done(count: int) -> None:
            if desk.page:
                desk.open(desk.page.id)
            audit = f" Press {self.session.key_for('audit')} to audit a random {min(count, bulk.AUDIT_SIZE)} of them."
            self.session.say(f"{decision.capitalize()}ed {counted(count, 'page')}.{audit * (decision == 'accept')}")

        words = (
            f"{decision.capitalize()} {counted(len(chosen), 'pending page')} unseen? View: {str(desk.view) or 'all'}. "
            "Edited and flagged pages are passed over. It is recorded as rule:view, and one undo takes it back."
        )
        title = f"{decision.capitalize()} {counted(len(chosen), 'page')}"
        self.app.push_screen(
            confirmation(title, words, title, lambda: self.screen.run_waiting(title, len(chosen), work, done))
        )

    def _generation_target(self) -> tuple[pages.Page, int]:
        """The selected table of an accepted page, or else of the page just accepted."""
        desk = self.desk
        page, table_id = desk.page, desk.table_id
        if not (page and page.status == "accepted") and desk.last_accepted:
            page, table_id = pages.load_page(desk.project, desk.last_accepted[0]), desk.last_accepted[1]
        if page is None or page.status != "accepted" or table_id is None:
            raise TbcapError(
                f"Captions are generated for accepted tables. Accept one with {self.session.key_for('accept')}."
            )
        return page, page.state.table(table_id).id

    def _order(self, page: pages.Page, table_id: int) -> Order:
        return Order(page.id, table_id, f"{short_name(page.name)}, table {table_id}", self.session.generation.recipe)


def _path(typed: str) -> Path:
    """Terminals put quotes around a path that is dropped on them."""
    if not typed.strip():
        raise TbcapError("Give a path.")
    return Path(os.path.expanduser(typed.strip().strip("'\"")))  # noqa: PTH111 - Path's raises for an unknown ~name
