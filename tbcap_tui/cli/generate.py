"""`tbcap generate`."""

import json
import sys
from typing import Any, get_args

import click

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.metrics.scoring import METRIC_TITLES, figure
from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, RECIPES, Task, make_recipe
from tbcap_tui.captioning.tuned import TRAINED_ON
from tbcap_tui.cli.common import fail_with, open_project, project_options, say, show, showing_progress, threads_option
from tbcap_tui.cli.recipe_options import (
    as_wrong_usage,
    recipe_settings,
    redo_option,
    source_settings,
    strict_option,
)
from tbcap_tui.curation.drafting.generating import generate_for_accepted


@click.command()
@click.option("--recipe", "name", type=click.Choice(RECIPES), default=DEFAULT_RECIPE, show_default=True)
@click.option("--model", metavar="NAME", help="A Hugging Face name or a folder. With best, it rewrites the sentences.")
@click.option("--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="Only the first N accepted tables.")
@click.option(
    "--task",
    type=click.Choice(get_args(Task)),
    help="Continue the first sentence, or write it all.  [default: continue where there is a caption]",
)
@source_settings
@recipe_settings
@strict_option
@threads_option
@redo_option
@click.option("--json", "as_json", is_flag=True, help="Print each new caption as a line of JSON.")
@project_options
def generate(
    name: str,
    limit: int | None,
    task: Task | None,
    strict: bool,
    threads: int | None,
    redo: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Draft and score captions for accepted tables."""
    with as_wrong_usage():
        recipe = make_recipe(name, **settings)
    project = open_project()

    def print_caption(table_id: str, generated: Generated) -> None:
        if sys.stderr.isatty():
            click.echo("\r\x1b[K", err=True, nl=False)  # The progress line may share the screen.
        show(
            [json.dumps({"id": table_id, **generated.model_dump(mode="json")})]
            if as_json
            else _lines(table_id, generated)
        )

    with Captioner(project.outputs, threads, say, redo=redo) as captioner, showing_progress() as progress:
        report = generate_for_accepted(
            project,
            recipe,
            captioner,
            task=task,
            limit=limit,
            strict=strict,
            on_caption=print_caption,
            progress=progress,
        )
    say(report)
    fail_with(report.failures)


def _lines(table_id: str, generated: Generated) -> list[str]:
    scores = "  ".join(
        f"{METRIC_TITLES[name]} {figure(name, score)}" for name, score in (generated.scores or {}).items()
    )
    draft = generated.text or f"(nothing) {generated.why_empty or ''}".strip()
    lines = [table_id, f"  draft: {draft}", f"  {scores or 'no score: there is no reference'}"]
    if generated.unsupported_numbers:
        lines.append(f"  in neither the table nor the paper: {', '.join(generated.unsupported_numbers)}")
    return lines + [f"  {TRAINED_ON}"] * generated.trained_on
