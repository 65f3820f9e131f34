from unittest.mock import patch

import pytest

from support.simulated_event import at_once
from support.world import simulate


@pytest.fixture
def tell(tmp_path):
    """Runs a story on the virtual clock."""
    with patch("trio.to_thread.run_sync", at_once):
        yield lambda story: simulate(1, tmp_path, story)
