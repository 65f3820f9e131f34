"""Reading and writing the data folder's files so that a power cut or a stray entry does no harm."""

import errno
import os
from itertools import count
from pathlib import Path


def open_private(path: str, flags: int) -> int:
    """Open a file that only its owner may read. Pass this to `open` as its `opener`."""
    return os.open(path, flags, 0o600)


def sync_folder(folder: Path) -> None:
    """Make the names in a folder durable, which syncing the files themselves does not."""
    if os.name == "posix":  # Windows has no way to open a folder for this.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Durably write the whole file or, if anything fails, leave the old one."""
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=open_private if private else None) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def check_file(path: Path) -> None:
    """Raise `OSError` if something other than a file, or a link to a file, has this name.

    Opening a pipe would hang. Writing through a dangling link would make an empty file, when the
    real one may only be on a disk that is not plugged in.
    """
    if os.path.lexists(path) and not os.path.isfile(path):
        what = "not a file" if os.path.exists(path) else "a link to a file that is missing"
        raise OSError(errno.EINVAL, f"it is {what}; put the file back, or move it away", str(path))


def read_if_there(path: Path) -> bytes:
    """Read a file, and take one that has not been made yet as empty. Raises `OSError`."""
    check_file(path)
    return path.read_bytes() if path.exists() else b""


def unused_name(path: Path, suffix: str) -> Path:
    """Find a free name beside `path` under which to keep an earlier state of it."""
    names = (path.with_name(f"{path.name}.{suffix}{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def files_in(folder: Path, pattern: str) -> list[Path]:
    """List the files that match, the latest first. Folders and dangling links are left out."""
    files = (path for path in folder.glob(pattern) if os.path.isfile(path))
    return sorted(files, key=lambda path: (path.stat().st_mtime, path), reverse=True)
