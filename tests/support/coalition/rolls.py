"""The rolls that the coalition has seen. It sees one as soon as the honest seat reveals."""

from support.coalition.report import Harm


class Rolls:
    def __init__(self, report):
        self._report = report
        self._seen = []
        """For each roll, this holds its head, the seat's value, and how many were playing."""

    def check(self, own, head, value):
        """The seat, whose log is `own`, has revealed `value` on `head`."""
        playing = len(own.heads.get(head) or own.table.playing())
        order = list(own.heads)
        for seen_head, seen_value, seen_playing in self._seen:
            first, playing_first, playing_next = seen_head, seen_playing, playing
            # A seat that forwarded alone may pass on an old reveal only after a newer one.
            if head in order and seen_head in order[order.index(head) + 1 :]:
                first, playing_first, playing_next = head, playing, seen_playing
            if value == seen_value:
                self._report.find(Harm.ROLL, "one value was revealed on two heads")
            elif first not in own.rolled:
                self._report.count("a roll was seen and dropped")
                if playing_next >= playing_first:
                    self._report.find(Harm.ROLL, "a roll was dropped, and nobody has left since")
        self._seen.append((head, value, playing))
