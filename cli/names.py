"""The name under which a person plays."""

import getpass

from dragonraid.replays.folder import Folder

from .output import Failure


def usual_name() -> str:
    """The one chosen in the menu, or else the login name. `player_name` checks it."""
    return _chosen_name() or _login_name()


def player_name(name: str | None) -> str:
    """The name that was given, or else the usual one."""
    from dragonraid.p2p.protocol.entries import MAX_NAME

    if name is None:
        name = _chosen_name() or _login_name()[:MAX_NAME]
    name = name.strip().encode(errors="replace").decode()
    if not 1 <= len(name) <= MAX_NAME:
        raise Failure(f"A name must have 1 to {MAX_NAME} characters.")
    return name


def remember_name(name: str) -> None:
    root = Folder().root
    root.mkdir(parents=True, exist_ok=True)
    (root / "name").write_text(player_name(name), "utf-8")


def _chosen_name() -> str:
    path = Folder().root / "name"
    return path.read_text("utf-8-sig").strip() if path.exists() else ""


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"
