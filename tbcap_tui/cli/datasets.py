"""Commands that write the dataset."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.cli.common import PATH, open_project, project_options, say, showing_progress, together
from tbcap_tui.cli.recipe_options import (
    as_wrong_usage,
    source_settings,
    strict_option,
    task_option,
    text_settings,
)
from tbcap_tui.curation.dataset import exporting, publishing
from tbcap_tui.curation.dataset.examples import TableForm, Training
from tbcap_tui.curation.dataset.formats.registry import FORMATS, OneFile, format_for
from tbcap_tui.curation.dataset.paper_lists import read_splits
from tbcap_tui.curation.dataset.schema import record_schema
from tbcap_tui.curation.dataset.selecting import ExportOptions

_export_options = together(
    strict_option,
    click.option(
        "--min-sentences",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="Only tables whose caption has N sentences or more. The paper's task set is 2, or 3.",
    ),
    click.option(
        "--licence", "licences", multiple=True, metavar="TEXT", help="Only papers under it. Repeat it for more."
    ),
    click.option("--join", is_flag=True, help="Make one table of the parts that run over pages."),
    click.option("--training", type=click.Choice(RECIPES), help="Add each table's input and target for a recipe."),
    task_option,
    source_settings,
    text_settings,
    click.option(
        "--table-as",
        type=click.Choice(get_args(TableForm)),
        help="The table's form in the input. markdown and html keep numerals.  [default: text]",
    ),
    click.option(
        "--messages", is_flag=True, default=None, help="Add the example as a chat. Give TRL only that column."
    ),
)


def _chosen(
    strict: bool,
    min_sentences: int,
    licences: tuple[str, ...],
    join: bool,
    crops: bool,
    training: str | None,
    **settings: Any,
) -> ExportOptions:
    if not training and (given := [name for name, value in settings.items() if value is not None]):
        raise click.UsageError(f"--{given[0].replace('_', '-')} goes with --training.")
    task, form, messages = map(settings.pop, ("task", "table_as", "messages"))
    if form not in (None, "text") and settings["numerals"] is None:
        settings["numerals"] = True
    examples = None
    if training:
        # A model's input needs no sentence, though a draft that no model writes does.
        recipe = replace(RECIPES[training], **{name: value for name, value in settings.items() if value is not None})
        examples = Training(recipe, task or recipe.own_task, form or "text", bool(messages))
    return ExportOptions(strict, min_sentences, examples, join, crops, licences)


def _splits(ctx: click.Context, option: click.Parameter, value: str) -> tuple[int, ...] | Path:
    if not re.fullmatch("[0-9/]*", value):
        return Path(value)
    found = re.fullmatch(r"([0-9]{1,3})/([0-9]{1,3})/([0-9]{1,3})", value)
    if not found or sum(map(int, found.groups())) != 100:
        raise click.BadParameter("give three percentages that add up to 100, such as 80/10/10, or a CSV file.")
    return tuple(map(int, found.groups()))


@click.command()
@click.argument("target", metavar="PATH", type=PATH)
@click.option(
    "--format", "form", type=click.Choice(FORMATS, case_sensitive=False), help="[default: as PATH's suffix says]"
)
@click.option("--crops", is_flag=True, help="Write a picture of each table that has one.")
@_export_options
@project_options
def export(target: Path, form: str | None, **options: Any) -> None:
    """Write the accepted tables to PATH.

    json, jsonl and parquet are one file. The others are a folder, with a file for each table.
    """
    project = open_project()
    project.refuse_as_target(target)
    with as_wrong_usage():
        is_one_file = isinstance(format_for(target, form), OneFile)
    if options["training"] and not is_one_file:
        raise click.UsageError("--training goes with json, jsonl or parquet.")
    with showing_progress() as progress:
        report = exporting.export(project, target, _chosen(**options), form, progress)
    say(report)


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of the split.")
@click.option(
    "--splits",
    default="80/10/10",
    show_default=True,
    callback=_splits,
    help="Train/validation/test, in percent, or a CSV file with the columns paper and split.",
)
@click.option(
    "--crops/--no-crops", default=None, help="Carry the tables' pictures.  [default: where the project has any]"
)
@_export_options
@project_options
def publish(folder: Path, seed: int, splits: tuple[int, int, int] | Path, **options: Any) -> None:
    """Write a dataset folder, with splits, a card and a page to browse it."""
    project = open_project()
    if isinstance(splits, Path):
        splitting = publishing.Splitting(given=read_splits(project, splits))
    else:
        splitting = publishing.Splitting(seed, splits)
    options["crops"] = project.has_pictures() if options["crops"] is None else options["crops"]
    with showing_progress() as progress:
        published = publishing.publish(project, folder, _chosen(**options), splitting, progress)
    say("\n".join(published.lines()))


@click.command()
def schema() -> None:
    """Print the JSON Schema of an exported record."""
    click.echo(json.dumps(record_schema(), indent=2))
