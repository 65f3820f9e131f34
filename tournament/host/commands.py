"""The commands that an organiser can type at the console or give to `tournament order`."""

import shlex
from collections.abc import Sequence
from itertools import islice
from typing import Final

from dragonraid.engine.errors import SetupError
from dragonraid.engine.options import unknown
from dragonraid.engine.own_bots import read_level
from dragonraid.p2p import fingerprint
from dragonraid.p2p.protocol.entries import MAX_NAME

from .. import minutes as m
from ..errors import EventError
from ..plan import MAX_ENTRANTS
from .check_in import CheckIn
from .minute_writer import MinuteWriter, more_bots

COMMANDS: Final = {
    "start": "close the entries and begin, whoever has checked in",
    "enter NAME": "add a late entrant",
    "bots COUNT [LEVEL]": "fill places with bots",
    "pause": "start no more tables, and time nobody out",
    "resume": "end the pause",
    "withdraw NAME[: WHY]": "take an entrant out",
    "disqualify NAME[: WHY]": "take an entrant out, and place them last",
    "admit NAME[: WORDS]": "accept the new key with which an entrant is waiting",
    "correct TABLE NAME...[: WHY]": "give a table's first places to these entrants",
}


def run_command(line: str, writer: MinuteWriter, check_in: CheckIn | None = None) -> None:
    """Carry out one typed command. A bad one raises `EventError` and changes nothing."""
    lexer = shlex.shlex(line.encode(errors="replace").decode(), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        verb, *words = list(lexer) or [""]
    except ValueError:
        raise EventError("A quotation mark is not closed.") from None
    state, verb = writer.state, verb.lower()
    match verb, words:
        case "start", []:
            writer.do(m.Closed())
        case "pause" | "resume", []:
            writer.do(m.Paused(verb == "pause"))
        case "enter", [_, *_]:
            if len(name := " ".join(words)) > MAX_NAME or not name:
                raise EventError(f"A name must have 1 to {MAX_NAME} characters.")
            writer.do(m.Entered(name))
        case "bots", [count, *level] if _is_number(count) and len(level) <= 1:
            if int(count) + len(state.entrants) > MAX_ENTRANTS:
                raise EventError(f"An event takes {MAX_ENTRANTS} entrants at most.")
            bots = more_bots((each.name for each in state.entrants), _level(writer, *level))
            for bot in islice(bots, int(count)):
                writer.do(bot)
        case "withdraw" | "disqualify", [_, *_]:
            [entrant], why = _entrants(writer, words, most=1)
            writer.do(m.Left(entrant, verb == "disqualify", why))
        case "admit", [_, *_]:
            _admit(writer, check_in, words)
        case "correct", [table, _, *_] if _is_number(table):
            order, why = _entrants(writer, words[1:], most=len(state.table(int(table)).entrants))
            writer.do(m.Corrected(int(table), tuple(order), why))
        case _:
            usage = {command.split()[0]: command for command in COMMANDS}
            if verb in usage:
                raise EventError(f"Type it as: {usage[verb]}")
            raise EventError(unknown("order", verb, usage))


def _level(writer: MinuteWriter, typed: str = "basic") -> str:
    try:
        return read_level(typed, writer.event.plan.game, writer.own_bots)
    except SetupError as error:
        raise EventError(str(error)) from None


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 7


def _entrants(writer: MinuteWriter, words: Sequence[str], most: int) -> tuple[list[int], str]:
    """Read the entrants' names before a colon, and the text after it. No name is guessed."""
    state, text = writer.state, " ".join(words)
    whole = state.named(text) is not None
    names, _, why = (text, "", "") if whole else text.partition(":")
    found, left = list[int](), names.split()
    while left:
        sizes = range(min(len(left), MAX_NAME // 2), 0, -1)
        named = ((size, state.named(" ".join(left[:size]).rstrip(","))) for size in sizes)
        size, entrant = next(((size, e) for size, e in named if e is not None), (0, 0))
        if not size or len(found) == most:
            known = [each.name for each in state.entrants[:40]]
            refusal = unknown("entrant", names.strip() if most == 1 else " ".join(left), known)
            raise EventError(f"{refusal} A reason goes after a colon.")
        found.append(entrant)
        left = left[size:]
    if not found or len(why) > m.MAX_REASON:
        raise EventError(f"Give a name, and a reason of at most {m.MAX_REASON} characters.")
    return found, why.strip()


def _admit(writer: MinuteWriter, check_in: CheckIn | None, words: Sequence[str]) -> None:
    """Accept an entrant's new key. If several are waiting, the fingerprint's start picks one."""
    state, ([entrant], told) = writer.state, _entrants(writer, words, most=1)
    clients = [
        client
        for client in (check_in.strangers() if check_in else ())
        if state.named(client.greeting.name) == entrant
        and fingerprint(client.channel.key).startswith(told.lower())
    ]
    if check_in is None or not clients:
        raise EventError("Nobody is waiting under that name with such a key.")
    if len(clients) > 1:
        raise EventError("Several are waiting under that name; add the words of the right key.")
    check_in.check_in(entrant, clients[0])
