import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("DRAGONRAID_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def toy(monkeypatch):
    from dragonraid.engine import registry
    from support.toy import Toy

    monkeypatch.setitem(registry._GAMES, Toy.name, Toy())


@pytest.fixture
def spawn(tmp_path):
    """Starts processes, and ends those that the test leaves running."""
    from support.processes import Process

    started = []

    def start(name, *arguments, prefix=()):
        started.append(Process(tmp_path, name, arguments, prefix))
        return started[-1]

    yield start
    for process in started:
        process.kill()
