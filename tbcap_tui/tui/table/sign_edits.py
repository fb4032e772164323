"""Offers to correct a sign in the whole paper, once it has been corrected in a cell."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tbcap_tui.curation.edits import signs
from tbcap_tui.curation.saving import save_all
from tbcap_tui.curation.sheets import knows_glyphs
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import counted
from tbcap_tui.tui.dialogs.basic import Notice, Waiting
from tbcap_tui.tui.drawing.ink import QUIET, fitted, line, wrapped
from tbcap_tui.tui.screens.actions import Actions
from tbcap_tui.tui.screens.base import DeskScreen


class _Preview(Notice):
    HINT = "enter correct all · ↑↓ scroll · esc cancel"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "take", priority=True)]

    def __init__(self, title: str, plan: signs.Plan, take: partial[None]) -> None:
        super().__init__(title, self._places)
        self._plan, self._take = plan, take

    def action_take(self) -> None:
        self.finish(self._take)

    def _places(self, width: int) -> list[Text]:
        skipped = f"Left alone: {counted(self._plan.in_conflict, 'page')} in conflict."
        lines = wrapped(skipped, width) if self._plan.in_conflict else []
        room = min(max(len(place.where) for place in self._plan.places), width // 3)
        for where, before, after in self._plan.places:
            lines.append(fitted(line((f"{where[-room:]:{room}}", QUIET), f"  {before} → {after}"), width))
        return lines


class SignEdits(Actions):
    def __init__(self, screen: DeskScreen) -> None:
        super().__init__(screen)
        self._page = self.desk.page
        self._sign: signs.Sign | None = None

    def notice_change(self) -> None:
        before, page, self._page = self._page, self.desk.page, self.desk.page
        is_saved = self.session.message.startswith("Saved") and not self.session.failed
        if before and page and before.id == page.id and before.heads != page.heads:
            self._sign = signs.corrected_sign(before, page, self.desk.table_id or 0) if is_saved else None
            if self._sign and knows_glyphs(self.desk.project, page.id):
                key = self.session.key_for("grid.correct_glyph")
                self.session.say(
                    f"Saved. {key} corrects this “{self._sign.old}” wherever its glyph stands in the paper."
                )

    def action_correct_glyph(self) -> None:
        if not (sign := self._sign):
            raise TbcapError("First correct one character of a cell, and nothing else.")
        self.session.jobs.start("Looking", partial(signs.plan_for, self.desk.project, sign), partial(self._offer, sign))
        self.app.push_screen(Waiting("Looking for the glyph"))

    def _offer(self, sign: signs.Sign, plan: signs.Plan) -> None:
        if isinstance(self.app.screen, Waiting):
            self.app.screen.dismiss()
        if not plan.places:
            more = f", but for {counted(plan.in_conflict, 'page')} in conflict" * bool(plan.in_conflict)
            self.session.say(f"That glyph is read as “{sign.old}” nowhere else on the pages with a table{more}.")
            return
        what = f"“{sign.old}” to “{sign.new}” in {counted(len(plan.places), 'place')}"
        title = f"Correct {what} on {counted(len(plan.changes), 'page')} (font {plan.font or 'without a name'})"
        self.app.push_screen(_Preview(title, plan, partial(self._take, plan, what)))

    def _take(self, plan: signs.Plan, what: str) -> None:
        save_all(self.desk.project, plan.changes, f"correct {what}")
        self.desk.open(self.desk.need_page().id)
        self.session.say(f"Corrected {what}.")
