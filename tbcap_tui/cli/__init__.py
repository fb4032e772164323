"""The `tbcap` command. Each subcommand's module loads only when it runs, to keep the app's launch short."""


def main() -> None:
    # Imported here, because an import's worker processes load this module again.
    from tbcap_tui.cli.group import tbcap

    tbcap(prog_name="tbcap")
