"""The groups' lists of commands, which are kept apart from the commands themselves."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from dragonraid.cli import commands
from dragonraid.cli.commands import tournament


@pytest.mark.parametrize(
    ("package", "group"),
    [(commands, commands.dragonraid), (tournament, tournament.command)],
    ids=["dragonraid", "tournament"],
)
def test_a_group_lists_each_of_its_commands_with_the_first_line_of_its_help(package, group):
    names = {module.name for module in iter_modules(package.__path__)} - {"group", "options"}
    defined = [import_module(f"{package.__name__}.{name}").command for name in names]
    listed = {name: command.help for name, command in group.commands.items()}
    assert listed == {command.name: command.help.splitlines()[0] for command in defined}
