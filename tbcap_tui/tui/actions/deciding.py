"""Decisions on the page in hand."""

from functools import partial

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.status import audit_summary
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.names import short_name
from tbcap_tui.tui.dialogs.basic import Choice, Option
from tbcap_tui.tui.screens.actions import Actions, a_page, needs


class Deciding(Actions):
    @needs(a_page)
    def action_accept(self) -> None:
        desk, page = self.desk, self.desk.need_page()
        if page.rivals:
            self.action_versions()
            return
        if not page.state.reading.tables:
            keys = [*map(self.session.key_for, ("add_table", "dismiss_doubt", "reject"))]
            raise TbcapError(
                "No table to accept: {} marks one, {} ends the doubt, and {} rejects the page.".format(*keys)
            )
        doubted = (doubt.table for doubt in open_doubts(page.state) if doubt.table not in page.state.left_out)
        if unseen := next((table for table in doubted if table and table not in desk.seen), None):
            desk.select(unseen)
            self.session.say(
                f"Not accepted yet: table {unseen} has a doubt. Check it, and press {self.session.key_for('accept')}."
            )
            return
        self.desk.apply(lambda page: decisions.accept(page.state, desk.project.curator))
        desk.last_accepted = (page.id, desk.table_id)
        failed = [name.replace("_", " ") for name, passed in page.state.verdicts().items() if passed is False]
        self._move_on(
            f"Accepted {short_name(page.name)}" + (f", though it fails: {', '.join(failed)}." if failed else ".")
        )

    @needs(a_page)
    def action_reject(self) -> None:
        options = [
            Option("r", "no reason", partial(self._reject, "")),
            *(Option(str(n), reason, partial(self._reject, reason)) for n, reason in enumerate(decisions.REASONS, 1)),
            Option("o", "another reason…", self._ask_reason),
        ]
        self.app.push_screen(Choice(f"Reject {short_name(self.desk.need_page().name)}", options))

    @needs(lambda desk: desk.page and desk.page.status in ("accepted", "rejected"))
    def action_reopen(self) -> None:
        self.session.apply(lambda page: decisions.reopen(page.state))

    @needs(lambda desk: desk.page and desk.page.rivals)
    def action_versions(self) -> None:
        from tbcap_tui.tui.screens.versions import VersionsScreen

        self.app.push_screen(VersionsScreen(self._move_on))

    def _move_on(self, message: str) -> None:
        desk, key = self.desk, self.session.key_for
        if not desk.move_on():
            desk.recount()
            if desk.view.selection.show == "audit":
                message += f" Audit: {audit_summary(desk.project)}"
            else:
                message += f" That was the last in this view: {key('export')} exports, {key('view')} changes the view."
        self.session.say(message)

    def _ask_reason(self) -> None:
        from tbcap_tui.tui.dialogs.forms import prompt

        self.app.push_screen(prompt("Why is this page rejected?", self._reject))

    def _reject(self, reason: str) -> None:
        name = short_name(self.desk.need_page().name)
        self.desk.apply(lambda page: decisions.reject(page.state, self.desk.project.curator, reason.strip()))
        self._move_on(f"Rejected {name}.")
