"""An observation is made from everything that a view holds, as named numbers."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from math import asinh
from typing import Final

from ..contract import View

Feature = tuple[str, float]

_SMALL: Final = range(13)  # These may stand for a seat or a row, and not for a count.
_LEFT_OUT: Final = ("choices", "default", "options")  # The mask has moves; options are fixed.


def features(view: View) -> Iterator[Feature]:
    """Yield the view's features. A name may come more than once, and its values then add up."""
    yield from _of("view", view)
    layout = view.layout()

    def onward(seat: int | None) -> int | None:
        """Count a seat from the viewer's, so that what is learnt in one seat serves in all."""
        return None if seat is None else (seat - (view.seat or 0)) % len(layout.scores)

    for seat, score in enumerate(layout.scores):
        yield from _of(f"score of {onward(seat)}", score)
    for zone in layout.zones:
        name = zone.name.partition(":")[0]  # What follows a colon is a figure, not a zone.
        for card in zone.cards:
            yield f"{name} of {onward(zone.seat)} has {card.title}{card.symbol}", 1


def _of(name: str, value: object) -> Iterator[Feature]:
    match value:
        case None | False:
            pass
        case True | str() | Enum():
            yield f"{name} is {value}", 1
        case int() | float():
            yield name, asinh(value) / 4
            if value in _SMALL:
                yield f"{name} is {value}", 1
        case Mapping():
            for key, item in value.items():
                yield from _of(f"{name}.{key}", item)
        case Set():
            for item in sorted(value, key=str):
                yield from _of(name, item)
        case Sequence():
            for index, item in enumerate(value):
                if isinstance(item, str):  # Which cards a pile has matters more than their order.
                    yield f"{name} has {item}", 1
                    yield f"{name} starts with {item}", 1 / (1 + index)
                else:
                    yield from _of(f"{name}.{index}", item)
        case _:
            for part in _parts(value):
                yield from _of(f"{name}.{part}", getattr(value, part))


def _parts(value: object) -> list[str]:
    """List the fields that tell two values apart, which leaves out a view's copy of the state."""
    compared = (each.name for each in fields(value) if each.compare) if is_dataclass(value) else ()
    return [name for name in compared if name not in _LEFT_OUT]
