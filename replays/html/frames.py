"""The data that `table.js` draws: one frame for each moment of a replay."""

from collections.abc import Hashable
from dataclasses import astuple

from ..playback import Moment, Playback


def frames_of(playback: Playback) -> dict[str, object]:
    """Return the frames, with the lists of cards, zones and headlines that they refer to.

    The same cards, zones and headlines recur in many frames. Each is listed once, and a frame
    holds only its index, which keeps the page small.
    """
    cards, zones, headlines = (dict[Hashable, int]() for _ in range(3))

    def frame(moment: Moment) -> dict[str, object]:
        layout = moment.view().layout()
        shown = []
        for zone in layout.zones:
            held = tuple(_index(cards, astuple(card)) for card in zone.cards)
            shown.append(_index(zones, (zone.name, zone.seat, held, zone.row)))
        return {
            "round": moment.state.round,
            "headline": _index(headlines, layout.headline),
            "scores": moment.scores,
            "deciding": getattr(moment.state.step, "seat", None),
            "zones": shown,
            "log": [(e.tone.name.lower(), e.words(playback.names)) for e in playback.told(moment)],
            "fight": moment.fight,
            "out": bool(moment.departures),
        }

    frames = list(map(frame, playback.moments))
    return {
        "frames": frames,
        "cards": list(cards),
        "zones": list(zones),
        "headlines": list(headlines),
    }


def _index(known: dict[Hashable, int], item: Hashable) -> int:
    return known.setdefault(item, len(known))
