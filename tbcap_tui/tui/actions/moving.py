"""The review screen's ways to get about: through the queue, by search, and by name."""

from dataclasses import replace
from datetime import datetime
from typing import Any, get_args

from tbcap_tui.curation import pages, views
from tbcap_tui.curation.views import Doubts, Selection, Show, Verdicts, View
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import counted
from tbcap_tui.tui import terminal
from tbcap_tui.tui.dialogs.basic import notice_of
from tbcap_tui.tui.screens.actions import Actions, a_page, a_table, needs

_VERDICT_WORDS = {
    name: name if name in ("any", "passing", "failing") else f"not {name.replace('_', ' ')}"
    for name in get_args(Verdicts)
}


class Moving(Actions):
    def action_next(self) -> None:
        self._moved(self.desk.step(1), "This is the end of the queue.")

    def action_previous(self) -> None:
        self._moved(self.desk.step(-1), "This is the start of the queue.")

    def action_move(self, steps: int) -> None:
        desk = self.desk
        if desk.ids:
            self._open(desk.ids[min(max(desk.position + steps, 0), len(desk.ids) - 1)])

    @needs(a_page)
    def action_skip(self) -> None:
        self._moved(self.desk.move_on(), "No other page in this view awaits a decision.")

    def action_back(self) -> None:
        self._moved(self.desk.go_back(), "There is no page to go back to.")

    def action_select(self, table_id: int) -> None:
        self.desk.select(table_id)

    @needs(a_table)
    def action_next_table(self) -> None:
        ids = [table.id for table in self.desk.need_page().state.reading.tables]
        self.action_select(ids[(ids.index(self.desk.need_table().id) + 1) % len(ids)])

    @needs(lambda desk: desk.sheet or (desk.page and desk.page.state.reading.cited))
    def action_map(self) -> None:
        from tbcap_tui.tui.screens.page import PageScreen

        self.app.push_screen(PageScreen())

    def action_jump(self) -> None:
        from tbcap_tui.tui.dialogs.pickers import PagePicker

        self.app.push_screen(PagePicker(self._open))

    def action_search(self) -> None:
        from tbcap_tui.tui.dialogs.forms import prompt

        hint = 'every word must occur; "quotes" for a phrase; nothing ends the search'
        self.app.push_screen(prompt("Search captions, cells and body text", self._search, hint=hint))

    def action_view(self) -> None:
        from tbcap_tui.tui.dialogs.forms import Field, Form, Values, whole_number

        view, chosen, page = self.desk.view, self.desk.view.selection, self.desk.page
        fields = [
            Field("show", chosen.show, get_args(Show)),
            Field("filters", _VERDICT_WORDS[chosen.verdicts], list(_VERDICT_WORDS.values())),
            Field("doubts", chosen.doubts, get_args(Doubts)),
            Field("least sentences", str(chosen.least_sentences or ""), hint="in each caption"),
            Field(
                "most sentences",
                "" if chosen.most_sentences is None else str(chosen.most_sentences),
                hint="0: no caption",
            ),
            Field("paper", chosen.paper, hint="an arXiv id, or . for this paper"),
            Field("search", chosen.search),
            Field("order", view.order, get_args(views.Order)),
            Field("seed", str(view.seed)),
        ]

        def save(values: Values) -> None:
            picked: dict[str, Any] = values
            paper = values["paper"].strip()
            selection = Selection(
                show=picked["show"],
                verdicts=next(name for name, words in _VERDICT_WORDS.items() if words == values["filters"]),
                doubts=picked["doubts"],
                least_sentences=whole_number(values, "least sentences") or 0,
                most_sentences=whole_number(values, "most sentences"),
                paper=(page.paper or page.name) if page and paper == "." else paper,
                search=values["search"].strip(),
            )
            self._show_view(View(selection, picked["order"], whole_number(values, "seed") or 0, view.share))

        self.app.push_screen(Form("The view of the queue", fields, save))

    @needs(a_page)
    def action_history(self) -> None:
        page = self.desk.need_page()
        lines = [
            f"{datetime.fromisoformat(each.made_at).astimezone():%Y-%m-%d %H:%M}  {each.author}: {each.summary}"
            for each in reversed(pages.history(self.desk.project, page.id))
        ]
        self.app.push_screen(notice_of(f"History of {page.name}", lines or ["Nobody has changed this page."]))

    @needs(a_page)
    def action_copy_link(self) -> None:
        link = pages.link_to(self.desk.project, self.desk.need_page())
        if link is None:
            raise TbcapError("Neither an arXiv id nor a DOI is known of this page's paper.")
        self.session.say(f"{terminal.copy(self.app, link)}: {link}")

    def action_browser(self) -> None:
        if self.session.browser is None:
            raise TbcapError("`tbcap review --browser` shows the print in a browser.")
        address = self.session.browser.address
        self.session.say(f"{terminal.copy(self.app, address)}: {address}")

    def action_cancel(self) -> None:
        session, desk = self.session, self.desk
        if session.generation.waiting:
            session.generation.cancel()
            session.say("Generation cancelled.")
        elif session.jobs.words:
            session.jobs.cancel()
        elif session.generation.latest:
            session.generation.cancel()
        elif desk.view.selection.search:
            self._search("")
        elif desk.page is None:
            self._show_view(replace(desk.view, selection=Selection()))

    def _show_view(self, view: View) -> None:
        """Stays on the page in hand where the view only widens or keeps its order."""
        desk, before = self.desk, self.desk.view
        widened = view == replace(before, selection=replace(before.selection, search=""))
        desk.set_view(view, desk.page.id if desk.page and widened else None)
        self.session.say(f"{counted(len(desk.ids), 'page')} in this view.")

    def _search(self, words: str) -> None:
        view = replace(self.desk.view, selection=replace(self.desk.view.selection, search=words.strip()))
        if words.strip() and not views.page_ids(self.desk.project, view):
            raise TbcapError("No page in this view holds that.")
        self._show_view(view)

    def _open(self, page_id: int) -> None:
        self.desk.open(page_id)
        self._moved(True, "")

    def _moved(self, moved: bool, otherwise: str) -> None:
        self.session.say("" if moved else otherwise)
