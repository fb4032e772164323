"""Writes docs/reference.md from the commands: python -m tests.cli.reference"""

from pathlib import Path

import click

from tbcap_tui.cli.group import tbcap

TARGET = Path(__file__).parents[2] / "docs" / "reference.md"
SHARED = {"db", "curator", "journal", "verbose"}


def reference():
    root = click.Context(tbcap, info_name="tbcap")
    opening = "# Command reference\n\nGenerated from the commands. [Commands](commands.md) explains them.\n"
    return "\n".join([opening, *_sections(root)])


def _sections(ctx):
    command = ctx.command
    options = [each for each in command.params if ctx.parent is None or each.name not in SHARED]
    rows = [
        record for option in options if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
    ]
    usage = " ".join([ctx.command_path, *command.collect_usage_pieces(ctx)])
    table = "".join(
        f"| `{flag}` | {words} |\n".replace("|", "\\|").replace("\\| ", "| ").replace(" \\|", " |")
        for flag, words in rows
    )
    yield f"## `{usage}`\n\n{' '.join(command.help.split())}\n" + (
        f"\n| option | does |\n|---|---|\n{table}" if rows else ""
    )
    for name in command.list_commands(ctx) if isinstance(command, click.Group) else ():
        yield from _sections(click.Context(command.get_command(ctx, name), ctx, name))


if __name__ == "__main__":
    TARGET.write_text(reference(), "utf-8")
