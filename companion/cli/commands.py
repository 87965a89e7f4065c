"""The commands by name. Each is imported only when it is run."""

import os
from importlib import import_module

import click

from companion.cli.console import ERROR, complain

_MODULES = {
    "serve": "serve",
    "judge": "judge",
    "word": "words",
    "solve": "solving",
    "anagram": "solving",
    "read": "photos",
    "count": "photos",
    "survey": "survey",
    "watch": "watch",
    "records": "records",
    "dictionaries": "words",
    "site": "site",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(import_module(f"companion.cli.{_MODULES[cmd_name]}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bananagrams-companion", message="%(package)s %(version)s")
def bananas() -> None:
    """An offline referee for a real Bananagrams table."""


def run(arguments: list[str]) -> int:
    """Stands in for Click's own main, which exits 1 on Ctrl-C and on a broken pipe."""
    colour = False if os.environ.get("NO_COLOR") else None
    try:
        with bananas.make_context("bananas", arguments or ["--help"], color=colour) as context:
            return int(bananas.invoke(context) or 0)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "bananas"
        complain(f"{error.format_message().rstrip('.')} (see {command} --help).")
    except click.ClickException as error:
        complain(error.format_message())
    return ERROR
