from contextlib import ExitStack, closing
from subprocess import CompletedProcess

import pytest

from dragonraid.cli import main
from support.terminal import Window


@pytest.fixture
def window():
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(closing(Window(*args, **more)))


@pytest.fixture
def call(monkeypatch, capsys):
    """As `run`, but in this process, which saves the time that Python takes to start."""

    def call(*arguments):
        monkeypatch.setattr("sys.argv", ["dragonraid", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", None)
        with pytest.raises(SystemExit) as stopped:
            main()
        return CompletedProcess(arguments, stopped.value.code or 0, *capsys.readouterr())

    return call
