"""`--plain`: the game as lines of text, for screen readers and pipes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Final

import trio

from dragonraid.engine import Move, Span, View
from dragonraid.engine.errors import MoveError
from dragonraid.engine.events import GameEvent, Tone
from dragonraid.engine.moves import least
from dragonraid.p2p import fingerprint
from dragonraid.p2p.net import updates as u
from dragonraid.p2p.net.transport.channel import Signal

from ..model.frontend import Frontend
from ..model.hints import advice, best_move
from ..model.outcomes import CLAIM_MEANS
from ..model.table import (
    TABLE_COMMANDS,
    Bulletin,
    Coaching,
    Send,
    TableModel,
    Update,
    describe_chair,
    describe_terms,
)
from ..run.rulebook import plain_rules
from ..system.output import say
from .keyboard import Keyboard

_COMMANDS: Final = {
    "moves": "list every legal move",
    "table": "describe the whole table",
    "try MOVE": "say what a move would do, without playing it",
    "? [CARD]": "explain this phase, or a card",
    "=": "play the shortcut, when one is offered",
} | TABLE_COMMANDS
_LOBBY_WORDS: Final = ("bot", "admit", "dismiss")
_LISTED: Final = 4  # Moves shown for each verb before the rest are only counted.


class PlainFrontend(Frontend):
    def __init__(self, keyboard: Keyboard | None) -> None:
        """Without a keyboard it only reports."""
        self._keyboard = keyboard
        self._send: Send = lambda command: None
        self.model = TableModel(lambda command: self._send(command))
        self._changed = Signal()
        self._asked_at = b""
        self._lobby_told: list[str] = []
        self._confirming: Callable[[bool], None] | None = None
        """What to do with the answer to a yes-or-no question that is open."""
        self._claiming: Callable[[], None] | None = None
        """What the word `claim` does, while an adjourned game is offered for claiming."""
        self._quit = False
        self._bulletin: Bulletin | None = None

    def write(self, text: str = "") -> None:
        say(text)

    def show(self, update: Update) -> None:
        was_claimable = self.model.claimable
        if isinstance(update, Coaching):
            self.write()
            self.write(f"Coach: {update.text}" if update.text else update.title)
        elif isinstance(update, Bulletin):
            self._tell_event(update)
        else:
            self._tell(self.model.absorb(update))
        if isinstance(update, u.LobbyUpdate):
            self._tell_lobby(update)
        elif isinstance(update, u.TableUpdate):
            self._lobby_told.clear()
            if update.claimable and not was_claimable:
                self.offer_claim("wait for the others")
            if (
                self.model.asking
                and self._asked_at != update.head
                and not self.model.pass_by_itself()
            ):
                if not self._asked_at:
                    self.write(
                        "'?' explains the cards and the phase, and 'help' lists the commands."
                    )
                self._asked_at = update.head
                self.ask()
        self._changed.fire()

    def ask(self) -> None:
        model, scene = self.model, self.model.scene
        assert scene is not None
        self.write()
        self._tell(model.guide.describe(scene.view, scene.own, whole=False))
        clock = f" ({left})" if (left := model.time_left(0)) else ""
        self.write(f"{model.guide.question(scene.view).words(model.names)}{clock}:")
        for line in _summarise(scene.view):
            self.write(f"  {line}")
        if shortcut := model.guide.shortcut(scene.view):
            self.write(f"  = to {model.guide.shortcut_name} ({shortcut})")
        if self._keyboard and model.bell:
            self._keyboard.ring()

    def offer_claim(self, alternative: str) -> None:
        if self._keyboard:
            self.write(f"Type 'claim' to claim the game, or {alternative}. {CLAIM_MEANS}")

    async def run(self, send: Send) -> None:
        self._send = send
        if self._keyboard is None:
            await trio.sleep_forever()
            return
        async with self._keyboard.open(self._completions) as lines:
            async for line in lines:
                if not self._keyboard.interactive and not self._is_urgent(line):
                    await self._changed.until(lambda: self._wants_input or self._is_urgent(line))  # noqa: B023
                await self._hear(line.strip())
                if self._quit:
                    return
        if not self._keyboard.interactive:  # A script has said all that it has to say.
            await self._changed.until(lambda: self._wants_input)

    async def conclude(self, outcome: u.Outcome | None, *, rematch: bool) -> bool:
        self._tell(self.model.standings(outcome))
        answers: list[bool] = []
        if self._keyboard and outcome and outcome.claimable:
            self.write(outcome.why_unfinished)
            self.offer_claim("'quit' to resume it later")
            self._confirming, self._claiming = None, lambda: answers.append(True)
            self._asked_at = b""  # A move that is still due must be asked for again.
            self._changed.fire()
        elif self._keyboard and rematch:
            self._confirm("A rematch?", answers.append)
        else:
            return False
        with trio.move_on_after(float("inf") if self._keyboard.interactive else 0.5):
            await self._changed.until(lambda: answers)
        self._claiming = None
        return answers == [True]

    async def interlude(self, outcome: u.Outcome) -> None:
        await self.conclude(outcome, rematch=False)

    @property
    def _wants_input(self) -> bool:
        return self.model.asking or self._confirming is not None

    def _is_urgent(self, line: str) -> bool:
        """Piped lines wait until the game asks for one, but for these."""
        verb = line.strip().partition(" ")[0].lower()
        if verb == "claim":
            return self.model.claimable or self._claiming is not None
        if self.model.lobby and self.model.lobby.invite:
            return verb in _LOBBY_WORDS
        if self._bulletin and not self.model.table:
            return verb == "withdraw"
        return self.model.table is not None and verb in ("say", "adjourn")

    def _tell(self, events: Iterable[GameEvent]) -> None:
        for event in events:
            if event.tone is Tone.HEADING:
                self.write()
            self.write(event.words(self.model.names))

    def _tell_event(self, bulletin: Bulletin) -> None:
        """The whole bracket after a game and at the end, and otherwise only what is new."""
        from ..boards.bracket import plain_lines

        earlier, outline = self._bulletin, bulletin.outline
        if self.model.table or outline.ended or earlier is None:
            for line in ("", *plain_lines(outline, 80), ""):
                self.write(line)
        if self.model.table or earlier is None or earlier.advice != bulletin.advice:
            self.write(bulletin.advice)
        self._bulletin, self.model.table = bulletin, None

    def _tell_lobby(self, lobby: u.LobbyUpdate) -> None:
        lines = describe_terms(lobby.terms)
        if lobby.invite:
            lines.append(f"Others join with: dragonraid join {lobby.invite}")
            lines.append(f"Spectators use: dragonraid watch {lobby.spectator_invite}")
            lines += [
                "Type 'bot' or 'bot expert' to fill a seat, or 'dismiss NAME' to free one."
            ] * bool(self._keyboard)
        if not lobby.admitted:
            lines.append(
                f"Waiting for the host to admit you; your key is {fingerprint(lobby.key)}."
            )
        lines += (
            f"{describe_chair(chair, lobby.key)} asks to join. Compare those words with theirs, "
            f"then type 'admit {number}'."
            for number, chair in enumerate(lobby.knocking, 1)
        )
        chairs = "; ".join(describe_chair(chair, lobby.key) for chair in lobby.seated)
        lines.append(f"Seated, {len(lobby.seated)} of {lobby.size}: {chairs}")
        for line in lines:
            if line not in self._lobby_told:
                self.write(line)
        self._lobby_told = lines
        if lobby.unsure and self._confirming is None:
            self._confirm("Take a seat on these terms?", self._sit)

    def _sit(self, agreed: bool) -> None:
        self._quit = not agreed
        if agreed:
            self._send(u.TakeSeat())

    def _confirm(self, question: str, then: Callable[[bool], None]) -> None:
        self.write(f"{question} (yes/no)")
        self._confirming = then
        self._changed.fire()

    async def _hear(self, line: str) -> None:
        model, verb, rest = (
            self.model,
            line.partition(" ")[0].lower(),
            line.partition(" ")[2].strip(),
        )
        if verb == "quit":
            self._quit = True
        elif self._claiming is not None:
            if verb != "claim":
                return self.write("The game is adjourned. Type 'claim' or 'quit'.")
            self._claiming()
        elif self._confirming is not None:
            if verb not in ("y", "yes", "n", "no"):
                return self.write("Type yes or no.")
            then, self._confirming = self._confirming, None
            then(verb.startswith("y"))
        elif (reply := model.command(line)) is not None:
            if reply:
                self.write(reply)
        elif model.lobby:
            self._hear_in_lobby(model.lobby, verb, rest)
        elif self._bulletin and not model.table and verb == "withdraw":
            self._confirm(
                "Withdraw for good?", lambda sure: self._send(u.Concede()) if sure else None
            )
        elif self._bulletin and not model.table and line:
            bulletin, self._bulletin = self._bulletin, None
            self._tell_event(bulletin)
            self.write("Between games you can type 'withdraw' or 'quit'.")
        elif model.table and line:
            try:
                if verb == "claim":
                    model.check_claim()
                    self._send(u.ClaimGame())
                elif verb == "hint":
                    await self._hint(model.hint_wanted())
                elif model.scene:
                    self._hear_at_table(model.scene.view, verb, rest, line)
            except MoveError as error:
                self.refuse(str(error))
        self._changed.fire()

    async def _hint(self, table: u.TableUpdate) -> None:
        best = await trio.to_thread.run_sync(best_move, table, abandon_on_cancel=True)
        if self.model.asking and self.model.table and self.model.table.head == table.head:
            self.write(advice(best))

    def refuse(self, reason: str) -> None:
        self.write(f"{reason} Type 'moves' or 'help' to see what you can do.")

    def _hear_in_lobby(self, lobby: u.LobbyUpdate, verb: str, rest: str) -> None:
        numbered = {str(number): chair for number, chair in enumerate(lobby.knocking, 1)}
        named = {chair.name.casefold(): chair for chair in lobby.seated + lobby.knocking}
        chair = numbered.get(rest or "1") or named.get(rest.casefold())
        if lobby.invite and verb == "bot":
            self._send(u.AddBot(rest or "basic"))
        elif lobby.invite and verb in ("admit", "dismiss") and chair:
            self._send((u.Admit if verb == "admit" else u.Dismiss)(chair.key))
        elif verb:
            hosts = "'bot [LEVEL]', 'admit NUMBER', 'dismiss NAME' or " if lobby.invite else ""
            self.write(f"The game starts when the table is full. Until then, type {hosts}'quit'.")

    def _hear_at_table(self, view: View, verb: str, rest: str, line: str) -> None:
        model, guide = self.model, self.model.guide
        match verb:
            case "help":
                self.write("Type a move as it is listed; Tab completes it. You can also type:")
                for command, meaning in _COMMANDS.items():
                    self.write(f"  {command}: {meaning}")
            case "?":
                cards = [face for face in guide.pickable(view) if face.lower() == rest.lower()]
                self._tell(
                    [guide.explain_card(view, cards[0])] if cards else guide.explain_phase(view)
                )
            case "table" if model.scene:
                self._tell(guide.describe(model.scene.view, model.scene.own, whole=True))
            case "moves":
                for choice in view.choices if model.asking else ["It is not your move."]:
                    self.write(f"  {_spell(choice)}")
            case "rules":
                for text in plain_rules(model.game.name):
                    self.write(text)
            case "try":
                self._tell(guide.forecast(view, model.read(rest)))
            case "concede":
                self._confirm(
                    "Forfeit the game?", lambda sure: self._send(u.Concede()) if sure else None
                )
            case "=":
                if (shortcut := guide.shortcut(view)) is None:
                    raise MoveError(f"You cannot {guide.shortcut_name} now.")
                self._play(model.read(str(shortcut)))
            case _:
                self._play(model.read(line))

    def _play(self, move: Move) -> None:
        if move.resigns:
            self._confirm(
                "Resign the whole game?", lambda sure: self.model.play(move) if sure else None
            )
        else:
            self.model.play(move)

    def _completions(self) -> list[str]:
        """Called on the keyboard's thread, so it reads the immutable update just once."""
        table = self.model.table
        choices = table.view.choices if table and table.view and table.asking else ()
        return [
            *(str(least(choice)) for choice in choices),
            "help",
            *(c.split()[0] for c in _COMMANDS),
        ]


def _spell(choice: object) -> str:
    if isinstance(choice, Span):
        low, high = choice.make(choice.low), choice.make(choice.high)
        return str(low) if low == high else f"{low} (up to {high})"
    return str(choice)


def _summarise(view: View) -> Iterator[str]:
    """One line for each verb, and one for all the moves that are a single word."""
    words = []
    for verb, group in groupby(view.choices, lambda choice: str(least(choice)).split()[0]):
        spelt = list(map(_spell, group))
        if spelt == [verb]:
            words.append(verb)
        elif len(spelt) <= 2 * _LISTED:
            yield ", ".join(spelt)
        else:
            examples = [*spelt[: _LISTED - 1], spelt[-1]]
            yield f"{', '.join(examples)}, and {len(spelt) - _LISTED} more ('moves' lists them)"
    if words:
        yield ", ".join(words)
