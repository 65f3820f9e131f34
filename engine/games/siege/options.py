"""A table of Siege can switch treaties off, and choose how many quiet turns draw the game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Self

from ...options import Option, read_settings

OPTIONS: Final = (
    Option("treaties", "on", "a player may offer a treaty before drawing", ("on", "off")),
    Option(
        "quiet_turns",
        "60",
        "turns in a row with no card placed or killed that draw the game",
        numbers=range(2, 201),
    ),
)


@dataclass(frozen=True, slots=True)
class Options:
    treaties: bool
    quiet_turns: int

    @classmethod
    def read(cls, typed: Mapping[str, str]) -> Self:
        """Read typed settings, and fill in the defaults. Raises `SetupError`."""
        values = {option.name: option.default for option in OPTIONS} | read_settings(OPTIONS, typed)
        return cls(values["treaties"] == "on", int(values["quiet_turns"]))

    @property
    def settings(self) -> dict[str, str]:
        return {"treaties": "on" if self.treaties else "off", "quiet_turns": str(self.quiet_turns)}
