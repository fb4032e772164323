"""The group of commands, and how a failure reaches the user."""

import traceback
from functools import cache
from importlib import import_module
from typing import Any

import click

from tbcap_tui.cli import INTERRUPTED
from tbcap_tui.cli.common import loading_modules, project_options, say, verbose_option
from tbcap_tui.errors import TbcapError
from tbcap_tui.logs import log, start_logging, unexpected

# Each command's module in this package, and its function there.
_COMMANDS = {
    "demo": "review.demo",
    "import": "pages.import_",
    "attach": "pages.attach",
    "review": "review.review",
    "inspect": "pages.inspect",
    "verify": "pages.verify",
    "accept": "project.accept",
    "generate": "generate.generate",
    "experiment": "experiment.experiment",
    "train": "train.train",
    "status": "project.status",
    "papers": "papers.papers",
    "check": "project.check",
    "export": "datasets.export",
    "publish": "datasets.publish",
    "schema": "datasets.schema",
    "merge": "project.merge",
    "patch": "patch.patch",
    "remove": "pages.remove",
    "refresh": "pages.refresh",
    "backup": "project.backup",
}


@cache
def _command(name: str) -> click.Command:
    module, function = _COMMANDS[name].split(".")
    with loading_modules():
        command: click.Command = getattr(import_module(f"tbcap_tui.cli.{module}"), function)
    return verbose_option(command)


def _is_of_the_output(error: Exception) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return isinstance(error, OSError) and any(frame.f_code is click.echo.__code__ for frame, _ in frames)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None

    def main(self, *args: Any, **kwargs: Any) -> Any:
        start_logging()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TbcapError as error:
            log.debug("Failed", exc_info=True)
            say(f"Error: {error}")
            ctx.exit(1)
        except KeyboardInterrupt:
            say("Interrupted. What was done is saved, and the same command goes on from there.")
            ctx.exit(INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if _is_of_the_output(error):
                raise
            if isinstance(error.__cause__, KeyboardInterrupt):  # Python wraps one that strikes in a class's making
                ctx.exit(INTERRUPTED)
            if isinstance(error, MemoryError):
                say("Error: out of memory. What was done is saved. Smaller files, or fewer --workers, need less.")
                ctx.exit(1)
            say(f"Error: {unexpected(error)}")
            ctx.exit(1)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tbcap")
@project_options
@verbose_option
@click.pass_context
def tbcap(ctx: click.Context) -> None:
    """Curate table-caption data from PDFs, markup and DocBank pages. With no command, opens the review screen."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(_command("review"))
