"""`tbcap experiment`."""

from pathlib import Path
from typing import Any

import click

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.cli.common import PATH, fail_with, open_project, project_options, say, showing_progress, threads_option
from tbcap_tui.cli.recipe_options import as_wrong_usage, recipe_settings, redo_option, strict_option
from tbcap_tui.experiment.formats import FORMAT_OF_SUFFIX, FORMATS
from tbcap_tui.experiment.plan import CONDITIONS, PAPER_CONDITIONS, PAPER_MODELS, Plan
from tbcap_tui.safe_writing import replacing


@click.command()
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME",
    help="t5, gpt2, a Hugging Face name or a folder. Repeat it for more.  [default: t5 and gpt2]",
)
@click.option("--no-models", is_flag=True, help="Only the baselines and best, which take seconds.")
@click.option(
    "--condition",
    "conditions",
    multiple=True,
    type=click.Choice(CONDITIONS),
    metavar="NAME",
    help="none, author, best-whole, or top1, top2 or top3 with -header, -others, -whole or -first-column. "
    "Repeat it for more.  [default: the paper's 11]",
)
@click.option(
    "--min-sentences",
    type=click.IntRange(min=2),
    default=2,
    metavar="N",
    help="Only tables whose caption has N sentences or more.  [default: 2]",
)
@strict_option
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Only N tables, drawn at random.")
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="S", help="For all that is random.  [default: 0]"
)
@click.option(
    "--resamples",
    type=click.IntRange(100, 100_000),
    default=1000,
    metavar="N",
    help="For the intervals.  [default: 1000]",
)
@recipe_settings
@threads_option
@redo_option
@click.option("--format", "form", type=click.Choice(FORMATS), help="[default: text, or as --output's suffix says]")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json. It holds every caption.")
@click.option("--output", type=PATH, metavar="FILE", help="Write to FILE, and not to standard output.")
@project_options
def experiment(
    models: tuple[str, ...],
    no_models: bool,
    conditions: tuple[str, ...],
    min_sentences: int,
    strict: bool,
    sample: int | None,
    seed: int,
    resamples: int,
    threads: int | None,
    redo: bool,
    form: str | None,
    as_json: bool,
    output: Path | None,
    **settings: Any,
) -> None:
    """Reproduce the paper's Table II on this project."""
    # Imported here, as `tbcap --help` loads this module, and the metrics take a second.
    from tbcap_tui.experiment.running import run_experiment

    if no_models and models:
        raise click.UsageError("Give either --model or --no-models.")
    if as_json and form not in (None, "json"):
        raise click.UsageError("Give either --json or --format.")
    if settings["server"] and not models:
        raise click.UsageError("--server needs --model: the name that the server knows the model by.")
    with as_wrong_usage():
        plan = Plan(
            models=() if no_models else models or tuple(PAPER_MODELS),
            conditions=conditions or tuple(PAPER_CONDITIONS),
            settings=settings,
            strict=strict,
            least_sentences=min_sentences,
            sample=sample,
            seed=seed,
            resamples=resamples,
        )
    project = open_project()
    if output:
        project.refuse_as_target(output)
    with Captioner(project.outputs, threads, say, redo=redo) as captioner, showing_progress() as progress:
        report = run_experiment(project, plan, captioner, progress=progress)
    suffix = output.suffix.lower() if output else ""
    text = FORMATS["json" if as_json else form or FORMAT_OF_SUFFIX.get(suffix, "text")](report)
    if output:
        with replacing(output) as partial:
            partial.write_text(text, encoding="utf-8")
        say(f"Wrote {output}.")
    else:
        click.echo(text, nl=False)
    fail_with(report.failures)
