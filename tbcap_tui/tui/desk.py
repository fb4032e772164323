"""Where the curator is: the view of the queue, the page in hand, and its selected table."""

from collections.abc import Callable

from tbcap_tui.curation import pages, status, views
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import PageChanged, save
from tbcap_tui.curation.sheets import NO_SHEET, load_sheet
from tbcap_tui.curation.state import Change
from tbcap_tui.curation.views import View
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.reading import Table
from tbcap_tui.tui.changes import Topic


class Desk:
    """The view's pages are listed once, so a page keeps its place when a decision would filter it out."""

    def __init__(self, project: Project, view: View, changed: Callable[[Topic], None]) -> None:
        self.project, self.view, self._changed = project, view, changed
        self.page: Page | None = None
        self.sheet: Sheet | None = None
        self.table_id: int | None = None
        self.seen: set[int | None] = set()  # of the page's tables
        self.last_accepted: tuple[int, int | None] | None = None  # page and table
        self.ids: list[int] = []
        self.position = 0  # stays put while the page in hand is outside the view
        self.counts, self.pace = status.counts(project), status.pages_per_hour(project)
        self._positions: dict[int, int] = {}
        self._trail: list[int] = []
        left_at = project.setting("page")
        same_view = view == views.saved_view(project)
        self.set_view(view, int(left_at) if left_at and same_view else None)

    @property
    def table(self) -> Table | None:
        return self.page.state.table(self.table_id) if self.page and self.table_id else None

    @property
    def in_view(self) -> bool:
        return self.page is not None and self.page.id in self._positions

    def need_page(self) -> Page:
        if self.page is None:
            raise TbcapError("No page is open.")
        return self.page

    def need_table(self) -> Table:
        if self.table is None:
            raise TbcapError("This page has no table.")
        return self.table

    def need_sheet(self) -> Sheet:
        if self.sheet is None:
            raise TbcapError(NO_SHEET)
        return self.sheet

    def select(self, table_id: int) -> None:
        self.table_id = self.need_page().state.table(table_id).id
        self.seen.add(table_id)
        self._changed(Topic.PAGE)

    def set_view(self, view: View, page_id: int | None = None) -> None:
        """Opens the given page, or else the view's first that awaits a decision."""
        self.view = view
        self._list_pages()
        self.position = views.next_open(self.project, view, self.ids, -1) or 0
        self.page, self.sheet, self.table_id = None, None, None
        self._changed(Topic.PAGE)
        if page_id is not None or self.ids:
            self.open(page_id or self.ids[self.position])
        views.save_view(self.project, view)

    def open(self, page_id: int, *, trail: bool = True) -> None:
        page = pages.load_page(self.project, page_id)
        if self.page is None or self.page.id != page_id:
            self.sheet = load_sheet(self.project, page_id)
            self._trail += [self.page.id] if self.page and trail else []
            self.table_id, self.seen = None, set()
        self.position = self._positions.get(page_id, self.position)
        self._hold(page)

    def step(self, steps: int) -> bool:
        position = self.position + steps if self.in_view else self.position
        if 0 <= position < len(self.ids):
            self.open(self.ids[position])
        return 0 <= position < len(self.ids)

    def go_back(self) -> bool:
        if not self._trail:
            return self.step(-1)
        self.open(self._trail.pop(), trail=False)
        return True

    def move_on(self) -> bool:
        """To the next page that awaits a decision. False where there is no other."""
        position = views.next_open(self.project, self.view, self.ids, self.position - (not self.in_view))
        if position is None or (self.page and self.ids[position] == self.page.id):
            return False
        self.open(self.ids[position])
        return True

    def apply(self, edit: Callable[[Page], Change], page: Page | None = None) -> Change | None:
        """Commits an edit of the page in hand, or of another. None where it changed nothing."""
        page = page or self.need_page()
        change = edit(page)
        in_hand = self.page is not None and self.page.id == page.id
        try:
            saved = save(self.project, page, change)
        except PageChanged:
            if in_hand:
                self.open(page.id)
            raise
        self._changed(Topic.PAGE)
        if in_hand:
            self._hold(saved)
        return None if saved is page else change

    def recount(self, *, by_others: bool = False) -> None:
        """Pages can have joined the queue, or left it, as they do during an import."""
        before, pace = self.counts, self.pace
        self.counts, self.pace = status.counts(self.project), status.pages_per_hour(self.project)
        if (before, pace) != (self.counts, self.pace):
            self._changed(Topic.COUNTS | Topic.QUEUE if by_others else Topic.COUNTS)
        if by_others and self.page and self.page.status == "pending":
            self._take_new_doubts(self.page)
        if self.page is None and before != self.counts:
            self.set_view(self.view)
        elif self.page and before.queued != self.counts.queued:
            self._list_pages()
            self.position = self._positions.get(self.page.id, min(self.position, max(len(self.ids) - 1, 0)))
            self._changed(Topic.PAGE)

    def remember_place(self) -> None:
        if self.page and self.project.setting("page") != str(self.page.id):
            self.project.remember("page", str(self.page.id))

    def _take_new_doubts(self, held: Page) -> None:
        """A witness can speak while the page is open. Any other change waits for the curator's next key."""
        page = pages.load_page(self.project, held.id)
        if page.state == held.state and _verdicts(page) != _verdicts(held):
            self._hold(page)

    def _list_pages(self) -> None:
        self.ids = views.page_ids(self.project, self.view)
        self._positions = {page_id: position for position, page_id in enumerate(self.ids)}

    def _hold(self, page: Page) -> None:
        self.page = page
        self._changed(Topic.PAGE)
        ids = [table.id for table in page.state.reading.tables]
        self.table_id = self.table_id if self.table_id in ids else next(iter(ids), None)
        self.seen.add(self.table_id)


def _verdicts(page: Page) -> tuple[object, ...]:
    return page.state.reading.doubts, *((table.doubts, table.confirmed_by) for table in page.state.reading.tables)
