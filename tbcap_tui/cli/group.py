"""The group of commands, and how a failure reaches the user."""

from importlib import import_module
from typing import Any

import click

from tbcap_tui.cli.common import loading_modules, project_options, say
from tbcap_tui.errors import TbcapError

_INTERRUPTED = 130
# Each command's module in this package, and its function there.
_COMMANDS = {
    "demo": "review.demo",
    "import": "pages.import_",
    "review": "review.review",
    "inspect": "pages.inspect",
    "accept": "project.accept",
    "generate": "generate.generate",
    "experiment": "experiment.experiment",
    "status": "project.status",
    "check": "project.check",
    "export": "datasets.export",
    "publish": "datasets.publish",
    "schema": "datasets.schema",
    "merge": "project.merge",
    "refresh": "pages.refresh",
    "backup": "project.backup",
}


def _command(name: str) -> click.Command:
    module, function = _COMMANDS[name].split(".")
    with loading_modules():
        command: click.Command = getattr(import_module(f"tbcap_tui.cli.{module}"), function)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TbcapError as error:
            say(f"Error: {error}")
            ctx.exit(1)
        except KeyboardInterrupt:
            say("Interrupted. What was done is saved, and the same command goes on from there.")
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tbcap")
@project_options
@click.pass_context
def tbcap(ctx: click.Context) -> None:
    """Curate table-caption data from DocBank pages. With no command, opens the review screen."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(_command("review"))
