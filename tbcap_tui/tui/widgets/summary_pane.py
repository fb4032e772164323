"""Is this page right? Its verdicts, doubts and links, and the selected caption."""

from rich.style import Style
from rich.text import Text
from textual import events

from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.edits.second_choices import has_rivals
from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.summary import audit_result
from tbcap_tui.curation.verifying.checking import objections_to
from tbcap_tui.paper.doubts import doubt_words
from tbcap_tui.paper.names import short_name
from tbcap_tui.paper.reading import FILTER_NAMES, Caption, Table, caption_letter, check_filters
from tbcap_tui.tui.drawing.ink import BOLD, CHOSEN, QUIET, STATUS_MARKS, fitted, heading, line, numbered, wrapped
from tbcap_tui.tui.widgets.pane import Pane

_VERDICT_MARKS = {True: "✓", False: "✗", None: "–"}


class SummaryPane(Pane):
    HELP = (
        "The page's status, and the three filters with their evidence: ✓ passed, ✗ failed, * overruled. A failed "
        "filter does not forbid accepting. Lines with ? are the machine's doubts, and lines with ! are signs of a "
        "wrong record. Then comes each table's number with its caption's letter, and the selected caption's sentences. "
        "A digit or a click selects a table, and Tab moves to the next pane."
    )
    _first_link = 0

    def build(self, width: int, height: int) -> list[Text]:
        page = self.desk.page
        if page is None:
            return [row for text in self._what_next() for row in (*wrapped(text, width), Text())]
        lines = [*self._title(page, width), *self._filters(page, width), *self._warnings(page, width)]
        self._first_link = len(lines)
        reading, table = page.state.reading, self.desk.table
        lines += [fitted(self._link(page, each), width) for each in reading.tables]
        linked = {each.caption for each in reading.tables}
        for index, spare in enumerate(reading.captions):
            if index not in linked:
                unlinked = line((f"     {caption_letter(index)} ", self.ink.caption), ("unlinked ", self.ink.doubt))
                lines.append(fitted(unlinked + line((_caption_words(spare), QUIET)), width))
        caption = reading.caption_of(table) if table else None
        if table and table.caption is not None and len(lines) - self._first_link > 1:
            lines.append(heading(f"Caption {caption_letter(table.caption)}", width))
        return lines + numbered(caption.sentences if caption else (), width)

    async def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if self.desk.page and at is not None:
            tables, index = self.desk.page.state.reading.tables, at.y + self.scroll_offset.y - self._first_link
            if 0 <= index < len(tables):
                await self.run_action(f"screen.select({tables[index].id})")

    def _what_next(self) -> list[str]:
        key, counts = self.session.key_for, self.desk.counts
        if not counts.pages:
            return [
                "This project is empty.",
                f"Press {key('import')} to import PDFs, JATS, HTML or DocBank pages: a file, a folder or a zip. "
                "From a shell, that is: tbcap import PATH",
                f"To look around on bundled pages first, press {key('quit')} and run: tbcap demo",
            ]
        if not counts.queued:
            return [
                f"No imported page holds a table. Press {key('import')} to import more, or {key('jump')} to open one."
            ]
        return [f"No page is in this view: {self.desk.view}.", f"Press {key('view')} to change it, or {key('cancel')}."]

    def _title(self, page: Page, width: int) -> list[Text]:
        desk, state = self.desk, page.state
        place = f"{desk.position + 1:,}/{len(desk.ids):,}" if desk.in_view else "outside the view"
        by = f" by {state.decided_by}" if state.decided_by and not page.rivals else ""
        status = f"{STATUS_MARKS[page.status]} {page.status}{by}{f': {state.reason}' if state.reason else ''}"
        parts = [
            line((short_name(page.name), BOLD), (f" {place}", QUIET)),
            line((status, self.ink.of_status(page.status))),
            *([line(("edited", self.ink.doubt))] if state.corrections else []),
        ]
        return _flowed(parts, width)

    def _filters(self, page: Page, width: int) -> list[Text]:
        state, checks = page.state, check_filters(page.state.reading)
        verdicts, parts = state.verdicts(self.desk.table_id), []
        for name in FILTER_NAMES:
            passed = verdicts[name]
            style = QUIET if passed is None else self.ink.good if passed else self.ink.bad
            words = name.replace("_", " ") if page.state.is_of_records else checks[name].evidence
            parts.append(line((f"{_VERDICT_MARKS[passed]}{'*' * (name in state.overruled)} {words}", style)))
        return _flowed(parts, width)

    def _warnings(self, page: Page, width: int) -> list[Text]:
        state, key = page.state, self.session.key_for
        warnings = [("? ", doubt_words(doubt, state.reading)) for doubt in open_doubts(state)]
        warnings += [
            ("! ", f"table {table.id}: {problem}")
            for table in state.kept_tables
            for problem in problems(state, table, lambda: self.desk.sheet)
            if problem != "no caption"  # its link says so
        ]
        warnings += [("! ", words) for words in objections_to(self.desk.project, page)]
        if self.desk.table and has_rivals(state, self.desk.table.id):
            warnings.append(
                ("  ", f"{key('take_markup')} takes the other source's reading of table {self.desk.table.id}.")
            )
        if state.flagged:
            warnings.append(("! ", f"flagged: {state.note}" if state.note else "flagged"))
        if page.rivals:
            warnings.append(("≠ ", f"Curators disagree. Press {key('versions')} to compare their versions."))
        elif audit_result(state) == "due":
            warnings.append(
                (
                    "? ",
                    f"Audit: compare each cell with the page ({key('map')}), fix any fault, and press {key('accept')}.",
                )
            )
        return [row for lead, text in warnings for row in wrapped(text, width, lead, self.ink.doubt)]

    def _link(self, page: Page, table: Table) -> Text:
        ink, selected, caption = self.ink, table.id == self.desk.table_id, page.state.reading.caption_of(table)
        size = f"{len(table.rows)}×{max(map(len, table.rows), default=0)}"
        asides = [size, *["left out"] * (table.id in page.state.left_out), *["continued"] * table.continued]
        asides += ["✓ markup" if table.is_confirmed_by_markup else "✓ second reader"] * bool(table.confirmed_by)
        text = line(
            ("▸" if selected else " ", ink.table), (str(table.id), ink.table + (CHOSEN if selected else BOLD)), " ← "
        )
        if caption is None or table.caption is None:
            return text + line(("no caption", ink.doubt), (f" {', '.join(asides)}", QUIET))
        label = (caption.label or "no label", BOLD if selected else Style.null())
        text += line((f"{caption_letter(table.caption)} ", ink.caption), label, (f" {', '.join(asides)} ", QUIET))
        return text if selected else text + line(" ".join(caption.sentences))


def _caption_words(caption: Caption) -> str:
    return " ".join(filter(None, (caption.label, *caption.sentences)))


def _flowed(parts: list[Text], width: int) -> list[Text]:
    lines = parts[:1]
    for part in parts[1:]:
        if lines[-1].cell_len + 2 + part.cell_len <= width:
            lines[-1] += Text("  ") + part
        else:
            lines.append(part)
    return [fitted(each, width) for each in lines]
