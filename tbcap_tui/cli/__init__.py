"""The `tbcap` command. Each subcommand's module loads only when it runs, to keep the app's launch short."""

import io
import os
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        # A pipe gets UTF-8 on every system. A terminal keeps its own encoding.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
        # Imported here, because an import's worker processes load this module again.
        from tbcap_tui.cli.group import tbcap

        tbcap(prog_name="tbcap")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # the commands explain those of other files
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        sys.exit(f"Error: the output cannot be written: {error.strerror}.")
