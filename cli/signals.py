"""The signals by which a process is asked to stop."""

import signal


def stop_signals() -> list[signal.Signals]:
    """Those that this platform has."""
    return [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
