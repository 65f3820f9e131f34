"""The guide to Grindea: its rules, and its words for every view and move."""

from ....cards import Face
from ....guide import PackagedGuide
from ..moves import DONE, END, REDRAW
from ..table import Question
from ..view import GrindeaView
from . import explanations, picking, words


class GrindeaGuide(PackagedGuide[GrindeaView]):
    question = staticmethod(words.question)
    label = staticmethod(words.label)
    forecast = staticmethod(words.forecast)
    describe = staticmethod(explanations.describe)
    explain_card = staticmethod(explanations.explain_card)
    explain_phase = staticmethod(explanations.explain_phase)
    reminders = staticmethod(explanations.buffs)
    headline = staticmethod(words.headline)
    cards_of = staticmethod(picking.cards_of)

    def pickable(self, view: GrindeaView) -> list[Face]:
        hand, bag = picking.playable(view)
        return hand + bag

    def picks_cards(self, view: GrindeaView) -> bool:
        return view.question is not Question.DECK and DONE not in view.choices

    def safe_start(self, view: GrindeaView) -> bool:
        """Enter alone never spends an action, nor ends a turn that still has one."""
        idle = view.choices[:1] in ((DONE,), (END,), (REDRAW,))
        return idle or view.question is Question.DECK


GUIDE = GrindeaGuide()
