"""This module carries out what a person asks for during a game, such as a move or a chat line."""

import trio

from dragonraid.engine import IllegalMove

from ..protocol.entries import MAX_CHAT, Adjourn, Chat
from .errors import UnsafeToSign
from .match import TALK, Match
from .updates import ClaimGame, Command, Concede, Play, Say, VoteToAdjourn


def carry_out(match: Match, command: Command) -> None:
    """Act on a command from the screen. A command that comes at the wrong moment is dropped."""
    local_players = match.local_players
    if local_players is None or match.stopped:
        return
    match command:
        case Play(move, head) if (
            local_players.asking and match.compared and head == match.table.head
        ):
            try:
                local_players.play(move)
            except (IllegalMove, UnsafeToSign) as error:
                match.tell(str(error))
            match.refresh()
        case Say() | VoteToAdjourn() if not match.talk.allows(trio.current_time()):
            match.tell(f"Slow down: the table takes {TALK[0]} remarks in {TALK[1]} seconds.")
        case Say(text) if len(text) > MAX_CHAT:
            match.tell(f"A line of chat may have at most {MAX_CHAT} characters.")
        case Say(text) if text:
            local_players.remark(Chat(text))
        case VoteToAdjourn() if match.table.charter.terms.witness:
            match.tell("Only the organiser can pause an event.")
        case VoteToAdjourn(agreed):
            local_players.remark(Adjourn(agreed))
        case Concede():
            local_players.concede()
        case ClaimGame() if match.may_claim:
            match.claim()
    match.changed.fire()
