"""A generated caption in words and lines."""

from rich.text import Text

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.metrics.scoring import METRIC_TITLES, figure, lacked_synonyms
from tbcap_tui.captioning.tuned import TRAINED_ON
from tbcap_tui.tui.drawing.ink import QUIET, Ink, wrapped

NOTHING = "(nothing came of it)"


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
