"""A scrolling pane of ready lines. Only the visible ones are rendered."""

from collections.abc import Callable
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.ink import Ink, ink_of
from tbcap_tui.tui.session import Watcher


class Pane(Watcher, ScrollView, can_focus=True):
    ALLOW_MAXIMIZE = False
    FITS_HEIGHT: ClassVar[bool] = False  # its lines depend on its height, and not only on its width

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.fixed_lines = 0  # at the top, which stay while the rest scrolls
        self._lines: list[Text] = []
        self._built_for: tuple[int, int] | None = None

    @property
    def ink(self) -> Ink:
        return ink_of(self.app)

    @property
    def allow_vertical_scroll(self) -> bool:
        """Textual waits for the scrollbar to be drawn, and would drop a key that comes sooner."""
        return self.virtual_size.height > self.size.height

    def build(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def explanation(self) -> str:
        return self.HELP or ""

    def redraw(self) -> None:
        self._built_for = None
        if self.display:
            self._fit()
        self.refresh()

    def on_resize(self) -> None:
        self._fit()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._build_for(self.size.width or width, 0)
        return len(self._lines)

    def render_line(self, y: int) -> Strip:
        x, top = self.scroll_offset
        index = y if y < self.fixed_lines else y + top
        width, style = self.size.width, self.rich_style
        if index >= len(self._lines):
            return Strip.blank(width, style)
        segments = Segment.apply_style(self._lines[index].render(self.app.console), style)
        return Strip(segment for segment in segments if segment.text != "\n").crop_extend(x, x + width, style)

    def _fit(self) -> None:
        if self.size.width:
            self._build_for(self.size.width, self.size.height)

    def _build_for(self, width: int, height: int) -> None:
        key = (width, height if self.FITS_HEIGHT else 0)
        if key != self._built_for:
            self._built_for = key
            with self.session.explaining():
                self._lines = self.build(width - self.styles.scrollbar_size_vertical, height)
            self.virtual_size = Size(max((line.cell_len for line in self._lines), default=0), len(self._lines))


class TextPane(Pane):
    def __init__(
        self, lines: Callable[[int], list[Text]], help: str = "", id: str | None = None, watches: Topic = Topic.PAGE
    ) -> None:
        super().__init__(id)
        self.watches = watches
        self._make_lines = lines
        self._help = help

    def explanation(self) -> str:
        return self._help

    def build(self, width: int, height: int) -> list[Text]:
        return self._make_lines(width)
