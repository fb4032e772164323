"""The options that vary a recipe, for `generate` and `experiment`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import click

from tbcap_tui.captioning.recipes import API_KEY_VARIABLE, Engine, Scope
from tbcap_tui.cli.common import Command
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import one_line

# Each is None unless given, which leaves the recipe's own setting.
_SETTINGS = (
    click.option("--scope", type=click.Choice(get_args(Scope)), help="Where to look for sentences."),
    click.option("--numerals/--no-numerals", default=None, help="Keep the table's numbers.  [default: no]"),
    click.option("--repeats/--no-repeats", default=None, help="Keep table words that came before.  [default: yes]"),
    click.option("--max-new-tokens", type=click.IntRange(min=1), metavar="N", help="The most that a model may write."),
    click.option(
        "--engine",
        type=click.Choice(get_args(Engine)),
        help="reference: plain transformers, float32, one input at a time.  [default: fast]",
    ),
    click.option(
        "--server", metavar="URL", help=f"An OpenAI-compatible server. Its key comes from {API_KEY_VARIABLE}."
    ),
    click.option("--timeout", type=float, metavar="SECONDS", help="How long the server may be silent.  [default: 60]"),
)

threads_option = click.option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="CPU threads for a model.  [default: all cores]"
)
strict_option = click.option("--strict", is_flag=True, help="Only captioned tables that pass all three filters.")


def recipe_settings(command: Command) -> Command:
    for option in reversed(_SETTINGS):
        command = option(command)
    return command


@contextmanager
def as_wrong_usage() -> Iterator[None]:
    try:
        yield
    except TbcapError as error:
        raise click.UsageError(one_line(str(error))) from error
