from contextlib import ExitStack, closing

import pytest

from support.terminal import Window


@pytest.fixture
def window():
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(closing(Window(*args, **more)))
