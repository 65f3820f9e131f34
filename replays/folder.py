"""Where things lie in the data folder. Knowing that takes no protocol or cryptography."""

import os
from pathlib import Path

from platformdirs import user_data_path

from .framing import END

SUFFIX = ".replay"


class Folder:
    def __init__(self, root: Path | None = None) -> None:
        chosen = root or os.environ.get("DRAGONRAID_HOME") or user_data_path("dragonraid", False)
        self.root = Path(chosen).expanduser().absolute()

    def all_finished(self) -> bool:
        """Whether every game in which a seat was taken from this folder has ended."""
        seats = self._folder("seats").glob("*.seat")
        return all(is_closed(self._replay_path(path.stem)) for path in seats)

    def _replay_path(self, stem: str) -> Path:
        return self._folder("replays") / f"{stem}{SUFFIX}"

    def _folder(self, name: str) -> Path:
        folder = self.root / name
        folder.mkdir(0o777 if name == "replays" else 0o700, parents=True, exist_ok=True)
        return folder


def is_closed(replay: Path) -> bool:
    """Whether a replay of our own writing ends with the mark of a game that has ended."""
    if not replay.exists() or (size := replay.stat().st_size) < len(END):
        return False
    with replay.open("rb") as file:
        file.seek(size - len(END))
        return file.read() == END
