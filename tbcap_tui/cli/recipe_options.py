"""The options that vary a recipe."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import click

from tbcap_tui.captioning.recipes import API_KEY_VARIABLE, Engine, Part, Retrieval, Scope, Task
from tbcap_tui.cli.common import together
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import one_line

# Each is None unless given, which leaves the recipe's own setting.
source_settings = together(
    click.option("--part", type=click.Choice(get_args(Part)), help="The part of the table to use.  [default: whole]"),
    click.option("--retrieval", type=click.Choice(get_args(Retrieval)), help="How to choose sentences of the body."),
)
text_settings = together(
    click.option("--scope", type=click.Choice(get_args(Scope)), help="Where to look for sentences."),
    click.option("--numerals/--no-numerals", default=None, help="Keep the table's numbers.  [default: the recipe's]"),
    click.option("--repeats/--no-repeats", default=None, help="Keep table words that came before.  [default: yes]"),
)
length_option = click.option(
    "--max-new-tokens", type=click.IntRange(min=1), metavar="N", help="The most that a model may write."
)
recipe_settings = together(
    text_settings,
    length_option,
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
task_option = click.option(
    "--task",
    type=click.Choice(get_args(Task)),
    help="Continue the first sentence, or write it all.  [default: continue]",
)
redo_option = click.option("--redo", is_flag=True, help="Ask the model again, as after a server's model has changed.")
strict_option = click.option("--strict", is_flag=True, help="Only captioned tables that pass all three filters.")


@contextmanager
def as_wrong_usage() -> Iterator[None]:
    try:
        yield
    except TbcapError as error:
        raise click.UsageError(one_line(str(error))) from error
