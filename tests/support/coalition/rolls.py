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
        for earlier_head, earlier_value, earlier_playing in self._seen:
            if value == earlier_value:
                self._report.find(Harm.ROLL, "one value was revealed on two heads")
            elif earlier_head not in own.rolled:
                self._report.count("a roll was seen and dropped")
                if playing >= earlier_playing:
                    self._report.find(Harm.ROLL, "a roll was dropped, and nobody has left since")
        self._seen.append((head, value, playing))
