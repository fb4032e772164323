"""The review screen's corrections. Editors are imported when first opened, to keep the launch short."""

from collections.abc import Callable
from functools import partial

from tbcap_tui.curation import pages
from tbcap_tui.curation.edits import caption_edits, corrections, decisions, table_edits
from tbcap_tui.curation.edits.second_choices import has_rivals, take_rivals
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.verifying.checking import of_second_reader
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.doubts import doubt_words
from tbcap_tui.paper.reading import FILTER_NAMES, UNREAD_TABLE, Box, Doubt, FilterName, caption_letter
from tbcap_tui.tui import keys
from tbcap_tui.tui.dialogs.basic import Choice, Option
from tbcap_tui.tui.screens.actions import Actions, a_page, a_source, a_table, needs


class Editing(Actions):
    @needs(a_page)
    def action_edit_menu(self) -> None:
        edits = [keys.BY_NAME["link"], keys.BY_NAME["edit_grid"], *keys.EDITING]
        options = [
            Option(self.session.key_for(edit.action), edit.tooltip, getattr(self, f"action_{edit.action}"))
            for edit in edits
            if self.screen.check_action(edit.action, ())
        ]
        self.app.push_screen(Choice("Edit. These keys work without this list too", options))

    @needs(a_table)
    def action_link(self) -> None:
        table, reading = self.desk.need_table(), self.desk.need_page().state.reading
        owners = {each.caption: each.id for each in reading.tables}

        def share(other: int) -> None:
            self.session.apply(lambda page: caption_edits.share_caption(page.state, table.id, other))

        def link(index: int | None) -> None:
            self.session.apply(lambda page: caption_edits.link(page.state, table.id, index))

        options = [
            Option(
                caption_letter(index),
                " ".join([f"(table {owners[index]})" if index in owners else "(free)", c.label or "", *c.sentences]),
                partial(link, index),
            )
            for index, c in enumerate(reading.captions)
        ]
        for other in [each.id for each in reading.tables if each.caption not in (None, table.caption)][:9]:
            options.append(Option(str(other), f"share the caption of table {other}", partial(share, other)))
        options.append(Option("-", "no caption", partial(link, None)))
        if self.screen.check_action("caption_region", ()):
            options.append(Option("+", "other text on the page…", self.action_caption_region))
        self.app.push_screen(Choice(f"The caption of table {table.id}. A taken one is swapped", options))

    @needs(a_table)
    def action_edit_grid(self) -> None:
        from tbcap_tui.tui.table.screen import GridScreen

        self.app.push_screen(GridScreen())

    @needs(a_table)
    def action_edit_caption(self) -> None:
        from tbcap_tui.tui.dialogs.forms import SentenceEditor

        table = self.desk.need_table()
        caption = self.desk.need_page().state.reading.caption_of(table)

        def save(label: str, sentences: list[str]) -> None:
            self.session.apply(lambda page: caption_edits.edit_caption(page.state, table.id, label, sentences))

        sentences, label = (caption.sentences, caption.label or "") if caption else ((), "")
        self.app.push_screen(SentenceEditor(f"The caption of table {table.id}", sentences, save, label))

    @needs(a_table)
    def action_edit_notes(self) -> None:
        from tbcap_tui.tui.dialogs.forms import SentenceEditor

        table = self.desk.need_table()

        def save(sub_caption: str, notes: list[str]) -> None:
            self.session.apply(lambda page: caption_edits.edit_notes(page.state, table.id, sub_caption, notes))

        title = f"The notes of table {table.id}"
        self.app.push_screen(SentenceEditor(title, table.notes, save, table.sub_caption or "", "sub-caption"))

    @needs(a_page)
    def action_edit_body(self) -> None:
        from tbcap_tui.tui.dialogs.forms import SentenceEditor

        def save(_: str, sentences: list[str]) -> None:
            self.session.apply(lambda page: caption_edits.edit_body(page.state, sentences))

        self.app.push_screen(SentenceEditor("Body text", self.desk.need_page().state.reading.sentences, save))

    @needs(a_table, a_source)
    def action_caption_region(self) -> None:
        desk, table = self.desk, self.desk.need_table()
        caption = desk.need_page().state.reading.caption_of(table)

        def take(box: Box, as_drawn: bool) -> None:
            self.session.apply(
                lambda page: caption_edits.caption_from_region(page.state, desk.need_sheet(), table.id, box)
            )

        self._choose_region(f"The caption of table {table.id}", caption.box if caption else None, take, is_table=False)

    @needs(a_table)
    def action_drop_caption(self) -> None:
        self.session.apply(
            lambda page: caption_edits.drop_caption(page.state, self.desk.sheet, self.desk.need_table().id)
        )

    @needs(a_source)
    def action_add_table(self) -> None:
        desk = self.desk

        def take(box: Box, as_drawn: bool) -> None:
            new_id = pages.unused_table_id(desk.project, desk.need_page())
            self.session.apply(
                lambda page: table_edits.add_table(page.state, desk.need_sheet(), box, new_id, as_drawn=as_drawn)
            )
            desk.select(new_id)

        seen = (doubt.box for doubt in open_doubts(desk.need_page().state) if doubt.kind == UNREAD_TABLE)
        self._choose_region("A new table", next(seen, None), take, is_table=True)

    @needs(a_table, a_source)
    def action_resize_table(self) -> None:
        table, sheet = self.desk.need_table(), self.desk.need_sheet()

        def take(box: Box, as_drawn: bool) -> None:
            self.session.apply(
                lambda page: table_edits.resize_table(page.state, sheet, table.id, box, as_drawn=as_drawn)
            )

        def keep_cells(box: Box, as_drawn: bool) -> None:
            self.session.apply(lambda page: table_edits.set_region(page.state, sheet, table.id, box))

        self._choose_region(f"Table {table.id}, whose cells are read again", table.box, take, keep_cells, is_table=True)

    @needs(a_table, a_source)
    def action_merge_tables(self) -> None:
        table = self.desk.need_table()

        def merge(other: int) -> None:
            self.session.apply(
                lambda page: table_edits.merge_tables(page.state, self.desk.need_sheet(), table.id, other)
            )

        others = [each.id for each in self.desk.need_page().state.reading.tables if each.id != table.id]
        if not others:
            raise TbcapError("There is no other table on this page.")
        if len(others) == 1:
            merge(others[0])
        else:
            options = [Option(str(other), f"table {other}", partial(merge, other)) for other in others]
            self.app.push_screen(Choice(f"Merge table {table.id} with", options))

    @needs(a_table, a_source)
    def action_drop_table(self) -> None:
        self.session.apply(
            lambda page: table_edits.drop_table(page.state, self.desk.need_sheet(), self.desk.need_table().id)
        )

    @needs(a_table)
    def action_leave_out(self) -> None:
        self.session.apply(lambda page: decisions.toggle_left_out(page.state, self.desk.need_table().id))

    @needs(a_table)
    def action_continues(self) -> None:
        self.session.apply(lambda page: table_edits.toggle_continued(page.state, self.desk.need_table().id))

    @needs(a_source)
    def action_columns(self) -> None:
        columns = 2 if self.desk.need_page().state.reading.columns == 1 else 1
        self.session.apply(lambda page: caption_edits.set_columns(page.state, self.desk.need_sheet(), columns))

    @needs(a_page)
    def action_overrule(self) -> None:
        def overrule(name: FilterName) -> None:
            self.session.apply(lambda page: decisions.overrule(page.state, name))

        state = self.desk.need_page().state
        options = [
            Option(str(number), decisions.overrule(state, name).summary, partial(overrule, name))
            for number, name in enumerate(FILTER_NAMES, 1)
        ]
        self.app.push_screen(Choice("Overrule a filter", options))

    @needs(lambda desk: desk.page and (open_doubts(desk.page.state) or of_second_reader(desk.project, desk.page)))
    def action_dismiss_doubt(self) -> None:
        state = self.desk.need_page().state
        doubts = open_doubts(state) + of_second_reader(self.desk.project, self.desk.need_page())

        def end(*chosen: Doubt) -> None:
            self.session.apply(lambda page: dismiss(page.state, chosen))

        options = [
            Option(str(number) if number < 10 else "", doubt_words(doubt, state.reading), partial(end, doubt))
            for number, doubt in enumerate(doubts, 1)
        ]
        everything = Option(self.session.key_for("dismiss_doubt"), "all of them", partial(end, *doubts))
        self.app.push_screen(Choice("Dismiss a doubt that you have checked", [*options, everything]))

    @needs(lambda desk: desk.page and desk.table and has_rivals(desk.page.state, desk.table.id))
    def action_take_markup(self) -> None:
        self.session.apply(lambda page: take_rivals(page.state, self.desk.need_table().id))

    @needs(a_page)
    def action_flag(self) -> None:
        from tbcap_tui.tui.dialogs.forms import prompt

        state = self.desk.need_page().state

        def save(note: str) -> None:
            ended = state.flagged and not note.strip()
            self.session.apply(
                lambda page: decisions.unflag(page.state) if ended else decisions.flag(page.state, note.strip())
            )

        title = "The flag's note. An empty one (ctrl+u) unflags the page" if state.flagged else "Flag with a note"
        self.app.push_screen(prompt(title, save, state.note))

    @needs(a_page)
    def action_reset(self) -> None:
        self.session.apply(lambda page: corrections.reset(page.state, pages.load_proposal(self.desk.project, page.id)))

    def _choose_region(
        self, title: str, start: Box | None, *takes: Callable[[Box, bool], None], is_table: bool
    ) -> None:
        from tbcap_tui.tui.screens.region import RegionScreen

        self.app.push_screen(RegionScreen(title, start, *takes, is_table=is_table))
