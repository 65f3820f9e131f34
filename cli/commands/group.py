"""A group of commands that imports only the command which is called."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    """Each command is the `command` of the module in `package` that has its name.

    The group lists its commands from `summaries`, so its own `--help` imports none of them.
    """

    def __init__(self, *, package: str, summaries: Mapping[str, str], **attributes: Any) -> None:
        listed = [click.Command(name, help=summary) for name, summary in summaries.items()]
        super().__init__(commands=listed, **attributes)
        self._package = package

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, listed, rest = super().resolve_command(ctx, args)
        return name, listed and import_module(f"{self._package}.{name}").command, rest
