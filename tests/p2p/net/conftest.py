import pytest

from support.world import simulate


@pytest.fixture
def tell(tmp_path):
    """Runs the story that it decorates, in a simulated world."""
    return lambda story: simulate(1, tmp_path, story)
