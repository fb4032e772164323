"""`tbcap patch`."""

from pathlib import Path

import click

from tbcap_tui.cli.common import PATH, fail_with, open_project, project_options, say, showing_progress, verbose_option
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.writing import write_patch


@click.group()
@project_options
def patch() -> None:
    """Share the curation without the pages' text."""


@patch.command()
@click.argument("file", type=PATH)
@project_options
@verbose_option
def write(file: Path) -> None:
    """Write the decisions and corrections to FILE."""
    with showing_progress() as progress:
        report = write_patch(open_project(), file, progress)
    say(report)


@patch.command()
@click.argument("file", type=PATH)
@project_options
@verbose_option
def apply(file: Path) -> None:
    """Apply FILE to a project with the same sources."""
    with showing_progress() as progress:
        report = apply_patch(open_project(), file, progress)
    say(report)
    fail_with(report.problems)
