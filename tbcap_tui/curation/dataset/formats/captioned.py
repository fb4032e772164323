"""What the formats of one table are given."""

from typing import NamedTuple

from tbcap_tui.paper.reading import Table


class Captioned(NamedTuple):
    table: Table
    label: str | None = None
    sentences: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        return " ".join(filter(None, (*self.sentences, self.table.sub_caption)))

    @property
    def labelled_caption(self) -> str:
        return ": ".join(filter(None, (self.label, self.caption)))
