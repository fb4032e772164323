"""`tbcap train`."""

from pathlib import Path
from typing import Any

import click

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, RECIPES, TITLE_RECIPE, Task, make_recipe
from tbcap_tui.cli import recipe_options
from tbcap_tui.cli.common import PATH, open_project, project_options, say, show, showing_progress
from tbcap_tui.experiment import tuning
from tbcap_tui.experiment.tuning import Course
from tbcap_tui.plain import json_line

_SCHEDULE = ("strict", "held_out", "epochs", "batch_size", "learning_rate", "seed")


@click.command()
@click.argument("folder", metavar="OUT", type=PATH)
@click.option(
    "--model", metavar="NAME", default="google/flan-t5-small", show_default=True, help="The one to start from."
)
@click.option(
    "--recipe",
    "name",
    type=click.Choice(RECIPES),
    help=f"What makes its input.  [default: best, or {TITLE_RECIPE} for --task whole]",
)
@recipe_options.task_option
@recipe_options.source_settings
@recipe_options.text_settings
@recipe_options.length_option
@recipe_options.strict_option
@click.option(
    "--held-out",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=Course.held_out,
    show_default=True,
    help="The share of papers to score on.",
)
@click.option("--epochs", type=click.IntRange(1, 1000), default=Course.epochs, show_default=True)
@click.option("--batch-size", type=click.IntRange(1, 4096), default=Course.batch_size, show_default=True)
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    help="[default: 3e-4; 5e-4 for titles; 5e-5 for a causal model]",
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True, help="For all that is random.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as one JSON object.")
@project_options
def train(folder: Path, name: str | None, task: Task | None, as_json: bool, **options: Any) -> None:
    """Fine-tune a model on the accepted tables.

    The same command resumes a run that was stopped. `generate --model OUT` uses the result.
    """
    schedule = {option: options.pop(option) for option in _SCHEDULE}
    with recipe_options.as_wrong_usage():
        recipe = make_recipe(name or (TITLE_RECIPE if task == "whole" else DEFAULT_RECIPE), **options)
        course = Course(recipe, task or recipe.own_task, **schedule)
    project = open_project()
    with Captioner(project.outputs, notify=say) as captioner, showing_progress() as progress:
        results = tuning.train(project, folder, course, captioner, say, progress)
    show([json_line(results._asdict())] if as_json else results.lines())
