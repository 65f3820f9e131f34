"""Values are read from the tables of a TOML file by type, with errors that name the key."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from .errors import SetupError
from .options import unknown

T = TypeVar("T")

_KINDS = {int: "a whole number", str: "text in quotes", list: "a list", dict: "a table"}


class Fields:
    """This reads one table, whose keys may be in any letter case. A fault raises `SetupError`."""

    def __init__(self, table: Mapping[str, Any], where: str, known: Collection[str]) -> None:
        self._table = {key.lower(): value for key, value in table.items()}
        self._where = where
        if len(self._table) < len(table):
            raise SetupError(f"A key of {where} is given twice, in different letter cases.")
        for key in self._table:
            if key not in known:
                raise SetupError(unknown(f"key in {where} called", key, known))

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Return the key's value, which is required unless there is a default."""
        value = self._table.get(key, default)
        if value is None:
            raise SetupError(f"The key {key!r} is missing from {self._where}.")
        if type(value) is not kind:
            raise SetupError(f"The key {key!r} in {self._where} must be {_KINDS[kind]}.")
        return value

    def number(self, key: str, allowed: range, default: int | None = None) -> int:
        value = self.get(key, int, default)
        if value not in allowed:
            raise SetupError(
                f"The key {key!r} in {self._where} must be from {allowed[0]} to {allowed[-1]}."
            )
        return value

    def list_of(self, key: str, kind: type[T]) -> list[T]:
        """Return the key's list, or an empty one if the key is missing."""
        values = self.get(key, list, [])
        if any(type(value) is not kind for value in values):
            raise SetupError(f"Each item of {key!r} in {self._where} must be {_KINDS[kind]}.")
        return values
