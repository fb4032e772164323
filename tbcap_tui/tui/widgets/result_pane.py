"""The caption that was generated last, beside the real one. It stays in view as the curator moves on."""

from rich.text import Text

from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.draft_text import NOTHING, recipe_words, verdict_lines
from tbcap_tui.tui.drawing.ink import QUIET, column_width, heading, side_by_side, wrapped
from tbcap_tui.tui.widgets.pane import Pane


class ResultPane(Pane):
    HELP = (
        "The draft that was generated last, with its scores, beside the part of the real caption that it is scored "
        "against. Scroll down for what it rests on."
    )

    watches = Topic.WORK

    def redraw(self) -> None:
        self.display = self.session.generation.latest is not None
        super().redraw()

    def build(self, width: int, height: int) -> list[Text]:
        outcome = self.session.generation.latest
        if outcome is None:
            return []
        order, generated = outcome.order, outcome.generated
        title = f"Draft for {order.title} · {recipe_words(generated) if generated else order.recipe.name}"
        lines = [heading(title, width)]
        if outcome.failure:
            return lines + wrapped(outcome.failure, width, "✗ ", self.ink.bad)
        lines += verdict_lines(generated, width, self.ink) if generated else wrapped(outcome.stage, width, style=QUIET)
        half = column_width(width, 2)
        real = " ".join(outcome.caption if order.task == "whole" else outcome.caption[1:])
        draft = wrapped(outcome.text or (NOTHING if generated else ""), half, "draft ")
        lines += side_by_side([draft, wrapped(real or "(none)", half, "real ")], width)
        if generated and generated.model:
            lines += [row for sentence in generated.retrieved for row in wrapped(sentence, width, "retrieved ")]
            lines += wrapped(generated.input, width, "input ")
        elif generated:
            lines += [row for text in generated.input.split("\n") for row in wrapped(text, width, style=QUIET)]
        return lines
