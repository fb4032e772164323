"""A table as an example to train on."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.table_text import kept_cells
from tbcap_tui.captioning.leaks import holds, prompt_without
from tbcap_tui.captioning.recipes import Recipe, Task
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.curation.dataset.formats import html_table, markdown_table
from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.paper.reading import Table

TableForm = Literal["text", "markdown", "html"]


@dataclass(frozen=True)
class Training:
    recipe: Recipe
    task: Task = "continue"
    table_form: TableForm = "text"
    messages: bool = False

    @property
    def signature(self) -> Signature:
        return self.recipe.signature | Signature.of(task=self.task, table=self.table_form)

    def fields(self, table: AcceptedTable) -> dict[str, Any] | None:
        """None where the cells, or the caption's first sentence, hold the target."""
        evidence, reference = table.evidence(self.task), table.reference(self.task)
        reference = reference[:1] if self.recipe.writes_a_title(self.task) else reference
        prompt, target = prompt_without(reference, evidence, self.recipe), " ".join(reference)
        if self.table_form != "text":
            write = markdown_table.grid if self.table_form == "markdown" else html_table.element
            prompt = replace(prompt, table=write(self._kept(table.table, evidence)))
        text, question = prompt.text(self.recipe.written_for), prompt.text("chat")
        turns = [{"role": "user", "content": question}, {"role": "assistant", "content": target}]
        if holds(text, target) or holds(question, target):
            return None
        return {"input": text, "target": target, **({"messages": turns} if self.messages else {})}

    def _kept(self, table: Table, evidence: Evidence) -> Table:
        top = table.header_rows if self.recipe.part == "others" else 0
        return Table(
            table.id,
            kept_cells(evidence, self.recipe),
            table.header_rows - top,
            tuple(span._replace(row=span.row - top) for span in table.spans),
            bold=tuple((y - top, x) for y, x in table.bold),
            underlined=tuple((y - top, x) for y, x in table.underlined),
        )
