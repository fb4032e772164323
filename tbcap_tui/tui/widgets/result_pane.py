"""A generated caption in words and lines, and the pane that shows the last one beside the real one."""

from rich.text import Text

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.metrics.scoring import METRIC_TITLES, figure, lacked_synonyms
from tbcap_tui.captioning.tuned import TRAINED_ON
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.drawing.ink import QUIET, Ink, column_width, heading, side_by_side, wrapped
from tbcap_tui.tui.widgets.pane import Pane


def text_or_reason(generated: Generated) -> str:
    return generated.text or f"(nothing came of it) {generated.why_empty or ''}".strip()


def recipe_words(generated: Generated) -> str:
    model = f" {generated.model.rstrip('/').rpartition('/')[2]}" if generated.model else ""
    return f"{generated.recipe}{model}{', whole caption' if generated.task == 'whole' else ''}"


def verdict_lines(generated: Generated, width: int, ink: Ink) -> list[Text]:
    """The scores, and any warning."""
    if generated.scores is None:
        lacking = "a second sentence" if generated.task == "continue" else "a caption"
        lines = wrapped(f"No score: without {lacking}, there is no reference.", width, style=QUIET)
    else:
        scores = "  ".join(f"{METRIC_TITLES[name]}:{figure(name, score)}" for name, score in generated.scores.items())
        lines = wrapped(scores + (" (synonyms off)" if lacked_synonyms(generated.signature) else ""), width)
    if generated.unsupported_numbers:
        warning = f"Neither in the table nor in the paper: {', '.join(generated.unsupported_numbers)}"
        lines += wrapped(warning, width, "! ", ink.bad)
    return lines + (wrapped(TRAINED_ON, width, "! ", ink.bad) if generated.trained_on else [])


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
        real = " ".join(
            outcome.caption if (generated.task if generated else order.task) == "whole" else outcome.caption[1:]
        )
        draft = wrapped(text_or_reason(generated) if generated else outcome.text, half, "draft ")
        lines += side_by_side([draft, wrapped(real or "(none)", half, "real ")], width)
        if generated and generated.model:
            lines += [row for sentence in generated.retrieved for row in wrapped(sentence, width, "retrieved ")]
            lines += wrapped(generated.input, width, "input ")
        elif generated:
            lines += [row for text in generated.input.split("\n") for row in wrapped(text, width, style=QUIET)]
        return lines
