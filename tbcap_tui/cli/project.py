"""Commands on a project as a whole."""

from pathlib import Path

import click

from tbcap_tui.cli.common import PATH, open_project, project_options, say, show, showing_progress
from tbcap_tui.curation import status as progress_so_far
from tbcap_tui.curation.edits import bulk
from tbcap_tui.curation.team import merging
from tbcap_tui.curation.verifying.checking import checked_tables
from tbcap_tui.plain import counted, json_line


@click.command()
@click.option("--passing", is_flag=True, help="Pages that pass all three filters, and have a caption.")
@click.option("--sure", is_flag=True, help="Captioned pages without a doubt. Combines with --passing.")
@click.option("--verified", is_flag=True, help="As --sure, but only pages whose every table a witness has confirmed.")
@click.option("--all", "everything", is_flag=True, help="Every page with a table.")
@project_options
def accept(passing: bool, sure: bool, verified: bool, everything: bool) -> None:
    """Accept pending pages that nobody edited or flagged."""
    if everything == (passing or sure or verified):
        raise click.UsageError("Give --passing, --sure or --verified, or else --all.")
    project = open_project()
    view, rule = bulk.rule_view(passing=passing, sure=sure, verified=verified)
    chosen = bulk.undecided(project, view)
    with showing_progress() as progress:
        count = bulk.decide_all(project, chosen, "accept", rule, progress)
    say(f"Accepted {counted(count, 'page')} as rule:{rule}. {progress_so_far.counts(project).pending:,} still pending.")
    for line in bulk.errors_to_expect(project, chosen):
        say(line)
    if count:
        say(f"Check a random {min(count, bulk.AUDIT_SIZE)} of them with `tbcap review --show audit`.")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object.")
@project_options
def status(as_json: bool) -> None:
    """Show counts, pace, the funnel, audit and agreement."""
    figures = progress_so_far.status(open_project())
    show([json_line(figures)] if as_json else progress_so_far.status_lines(figures))


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each such record.")
@project_options
def check(as_json: bool) -> None:
    """List accepted records that look wrong."""
    suspect = total = 0
    for table, found in checked_tables(open_project()):
        total += 1
        if found:
            suspect += 1
            record = {"id": table.id, "page": table.page.name, "problems": found}
            show([json_line(record) if as_json else f"{table.id}: {'; '.join(found)}"])
    hint = " See them with `tbcap review --show suspect`." if suspect else ""
    say(f"{suspect:,} of {counted(total, 'accepted table')} may be wrong.{hint}")


@click.command()
@click.argument("other", metavar="OTHER.db", type=PATH)
@project_options
def merge(other: Path) -> None:
    """Bring in another curator's work."""
    with showing_progress() as progress:
        report = merging.merge(open_project(create=other.exists()), other, progress)
    say(report)


@click.command()
@click.argument("file", required=False, type=PATH)
@project_options
def backup(file: Path | None) -> None:
    """Copy the project, even while it is open.

    FILE defaults to the project's name with the date and time. Prints the copy's path.
    """
    show([str(open_project().back_up(file))])
