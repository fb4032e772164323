"""What the commands share: the project's options, messages and progress."""

import gc
import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tbcap_tui.jobs import Pace, Progress
from tbcap_tui.logs import log, start_logging
from tbcap_tui.plain import one_line, printable

if TYPE_CHECKING:
    from tbcap_tui.curation.project import Project

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
_JOURNALS = click.Choice(["wal", "delete"], case_sensitive=False)
_REDRAW_SECONDS = 0.2
_LOG_SECONDS = 10.0


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def project_options(command: Command) -> Command:
    """--db, --curator and --journal, before or after the command's name. `open_project` reads them."""

    def note(ctx: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            ctx.meta[f"tbcap.{option.name}"] = value

    for name, kind, words in (
        ("--journal", _JOURNALS, "SQLite's journal, kept by the file. On NFS, use delete.  [env: TBCAP_JOURNAL]"),
        ("--curator", click.STRING, "Who is deciding.  [env: TBCAP_CURATOR; default: the login name]"),
        ("--db", PATH, "The project file.  [env: TBCAP_DB; default: tbcap.db]"),
    ):
        command = click.option(name, type=kind, help=words, expose_value=False, callback=note)(command)
    return command


images_option = click.option(
    "--images", type=PATH, help="The pages' pictures: a folder, a zip, or a part of a split zip."
)
workers_option = click.option("--workers", type=click.IntRange(min=1), help="Processes to use.  [default: all cores]")
threads_option = click.option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="CPU threads for a model.  [default: all cores]"
)


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record))


def _be_verbose(ctx: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        start_logging(logging.DEBUG)
        log.addHandler(_Echo())


verbose_option = click.option(
    "--verbose", is_flag=True, expose_value=False, callback=_be_verbose, help="Log each step, and show the log too."
)


def open_project(*, create: bool = False, default: Path | None = None) -> "Project":
    """Closed when the command ends. A `default` path takes the place of TBCAP_DB and tbcap.db."""
    from tbcap_tui.curation.project import Project

    ctx = click.get_current_context()
    path = ctx.meta.get("tbcap.db") or default or Path(os.environ.get("TBCAP_DB") or "tbcap.db")
    journal: Any = ctx.meta.get("tbcap.journal") or os.environ.get("TBCAP_JOURNAL") or None
    journal = journal and _JOURNALS.convert(journal, None, ctx)
    return ctx.with_resource(Project.open(path, ctx.meta.get("tbcap.curator"), create=create, journal=journal))


@contextmanager
def loading_modules() -> Iterator[None]:
    """Modules live as long as the program, and scanning them for garbage takes a tenth of the launch."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def say(message: object) -> None:
    """A message, on standard error."""
    click.echo(printable(str(message)), err=True)


def show(lines: Iterable[str]) -> None:
    """A result, on standard output."""
    for line in lines:
        click.echo(one_line(line))


def fail_with(problems: list[str]) -> None:
    for problem in problems:
        say(one_line(problem))
    if problems:
        raise click.exceptions.Exit(1)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """One line that redraws itself in a terminal, and a line now and then in a log."""
    in_terminal, pace = sys.stderr.isatty(), Pace()
    shown_at = 0.0 if in_terminal else time.monotonic()

    def progress(stage: str, done: int, total: int | None) -> None:
        nonlocal shown_at
        words = pace.words(stage, done, total)
        if time.monotonic() - shown_at >= (_REDRAW_SECONDS if in_terminal else _LOG_SECONDS):
            shown_at = time.monotonic()
            if in_terminal:
                width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
                click.echo(f"\r\x1b[K{one_line(words)[: width - 1]}", err=True, nl=False)
            else:
                say(words)

    try:
        yield progress
    finally:
        if in_terminal:
            click.echo("\r\x1b[K", err=True, nl=False)
