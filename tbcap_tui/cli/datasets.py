"""Commands that write the dataset."""

import json
import re
from pathlib import Path
from typing import Any

import click

from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.cli.common import PATH, Command, open_project, project_options, say, showing_progress
from tbcap_tui.curation.dataset import exporting, publishing
from tbcap_tui.curation.dataset.records import record_schema


def _export_options(command: Command) -> Command:
    for option in (
        click.option("--training", type=click.Choice(RECIPES), help="Add each table's input and target for a recipe."),
        click.option(
            "--min-sentences",
            type=click.IntRange(min=0),
            default=0,
            metavar="N",
            help="Only tables whose caption has N sentences or more. The paper's task set is 2, or 3.",
        ),
        click.option("--strict", is_flag=True, help="Only captioned tables that pass all three filters."),
    ):
        command = option(command)
    return command


def _chosen(strict: bool, min_sentences: int, training: str | None) -> exporting.ExportOptions:
    return exporting.ExportOptions(strict, min_sentences, RECIPES[training] if training else None)


def _percents(ctx: click.Context, option: click.Parameter, value: str) -> tuple[int, ...]:
    found = re.fullmatch(r"([0-9]{1,3})/([0-9]{1,3})/([0-9]{1,3})", value)
    if not found or sum(map(int, found.groups())) != 100:
        raise click.BadParameter("give three percentages that add up to 100, such as 80/10/10.")
    return tuple(map(int, found.groups()))


@click.command()
@click.argument("file", type=PATH)
@_export_options
@project_options
def export(file: Path, **options: Any) -> None:
    """Write the accepted tables to FILE (.json or .jsonl)."""
    project = open_project()
    project.refuse_as_target(file)
    if file.suffix.lower() not in exporting.SUFFIXES:
        raise click.BadParameter("its name must end in .json or .jsonl.", param_hint="FILE")
    with showing_progress() as progress:
        report = exporting.export(project, file, _chosen(**options), progress)
    say(report)


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of the split.")
@click.option(
    "--splits", default="80/10/10", show_default=True, callback=_percents, help="Train/validation/test, in percent."
)
@_export_options
@project_options
def publish(folder: Path, seed: int, splits: tuple[int, int, int], **options: Any) -> None:
    """Write a dataset folder, with splits and a card."""
    splitting = publishing.Splitting(seed, splits)
    with showing_progress() as progress:
        published = publishing.publish(open_project(), folder, _chosen(**options), splitting, progress)
    say("\n".join(published.lines()))


@click.command()
def schema() -> None:
    """Print the JSON Schema of an exported record."""
    click.echo(json.dumps(record_schema(), indent=2))
