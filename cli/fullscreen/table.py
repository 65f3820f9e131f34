"""The table: a game's board, with the log, the moves on offer and the keys around it."""

import time
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from typing import Final

from dragonraid.engine import IllegalMove, Move
from dragonraid.engine.bots.search import Appraisal
from dragonraid.engine.events import GameEvent, joined
from dragonraid.p2p.net.updates import ClaimGame, Concede

from ..boards import Scene, Selection
from ..model.hints import advice, against_bots, best_move
from ..model.outcomes import CLAIM_MEANS
from ..model.picker import Picker
from ..model.table import TABLE_COMMANDS, Coaching, TableModel
from ..run.rulebook import paragraphs
from ..system.background import in_thread
from ..system.text import clean
from ..terminal.canvas import Action, Canvas
from ..terminal.text import Line, shorten, wrap
from .dialog import Dialog
from .log_pane import TONES, LogPane
from .page import KeyHint, Page, edited, tail
from .pager import Pager

WIDE: Final = 120
_MAX_TYPED: Final = 320
_VERBS: Final = {command.split()[0]: command for command in TABLE_COMMANDS}


class TablePage(Page):
    def __init__(self, model: TableModel) -> None:
        self._model = model
        self._log = LogPane()
        self._picker: Picker | None = None
        self._picking_at = b""
        self._typed = ""
        self._message = ""
        self._hint: Future[Appraisal] | None = None
        self._awaits_hint = False
        """Any key ends the wait, so that a late hint never replaces what is typed or picked."""
        self.coaching: Coaching | None = None
        self.arrived = time.monotonic()
        """When the update that is shown came from the peer."""
        self.behind = False
        """More updates wait to be shown."""

    def tell(self, events: Iterable[GameEvent]) -> None:
        for event in events:
            self._log.add(self._dress(event, TONES[event.tone]))

    def sync(self) -> None:
        """Start a new choice if the game asks for one, or drop one that is no longer wanted."""
        table = self._model.table
        if not (self._model.asking and table and table.view):
            self._picker, self._awaits_hint = None, False
        elif self._picker is None or self._picking_at != table.head:
            self._hint, self._awaits_hint = None, False
            self._picker, self._picking_at, self._message = (
                Picker(self._model, table.view),
                table.head,
                "",
            )
            if self._typed:
                self._picker.type(self._typed)

    def tick(self, now: float) -> bool:
        if not (self._awaits_hint and self._hint and self._hint.done()):
            return False
        best, self._awaits_hint = self._hint.result(), False
        self._type(str(best.move))
        self._message = advice(best)
        return True

    @property
    def typing(self) -> bool:
        return bool(self._typed)

    def _dress(self, event: GameEvent, style: str = "") -> Line:
        return self._model.board.dress(event, self._model.names, style)

    # Drawing

    def draw(self, canvas: Canvas, hints: list[KeyHint] | None = None) -> None:
        model, scene = self._model, self._model.scene
        title = model.game.title + (f" · {model.guide.headline(scene.view)}" if scene else "")
        body = self.frame(canvas, title, self._hints() if hints is None else hints, self.status())
        if self.coaching:
            body = self._draw_coaching(body, self.coaching)
        if scene is None:
            self._log.draw(body)
            return
        log = None
        if body.width >= WIDE:
            body, log = body.split_left(body.width - body.width * 3 // 10 - 1, gap=1)
        board, panel = body.split_top(body.height - (5 if body.height < 26 else 7))
        picker = self._picker
        selection = Selection(
            picker.picked if picker else frozenset(),
            picker.cursor if picker and picker.by_cards else None,
            bool(picker and picker.by_cards),
            self._toggle,
        )
        spare = model.board.draw(board, scene, selection, 0 if log else board.width * 2 // 5)
        self._log.draw(log or spare)
        self._draw_panel(panel, scene)

    def status(self) -> str:
        model, table = self._model, self._model.table
        if table is None or table.result:
            return "Game over"
        clock = model.time_left(time.monotonic() - self.arrived)
        watching = f"{table.spectators} watching · " if table.spectators else ""
        deciding = table.view.deciding if table.view else None
        if not table.live:
            who = "Connecting"
        elif model.asking:
            who = "YOUR MOVE"
        elif deciding is not None:
            who = f"{shorten(model.names[deciding], 12)}'s move"
        else:
            late = [player for player in table.awaited if player in table.absent]
            who = shorten(model.player_name(late[0]), 12) if late else "Dealing"
        return f"{watching}{who} {clock}".strip()

    def _draw_coaching(self, canvas: Canvas, coaching: Coaching) -> Canvas:
        lines = wrap([("", coaching.text)], canvas.width - 2)
        box, rest = canvas.split_top(1 + max(3, len(lines)))
        text = box.heading([("accent", coaching.title)])
        text.part(1, 0, text.width, text.height).lines(0, lines)
        return rest

    def _draw_panel(self, canvas: Canvas, scene: Scene) -> None:
        picker = self._picker
        if self._typed:
            title: Line = [
                ("accent", "› "),
                ("", tail(clean(self._typed), canvas.width - 8)),
                ("selected", " "),
            ]
        elif picker:
            title = self._dress(self._model.guide.question(scene.view), "accent")
        else:
            title = [("dim", self.status() if not self.behind else "Playing out the others' moves")]
        moves, notes = canvas.heading(title).split_left(canvas.width * 9 // 20, gap=2)
        if self._command_typed():
            verb = self._typed.split()[0].lower()
            commands = (c for c in TABLE_COMMANDS if c.startswith(verb))
            canvas.part(1, 1, canvas.width, canvas.height).lines(
                0, ([("key", c), ("", f"  {TABLE_COMMANDS[c]}")] for c in commands)
            )
            return
        if picker:
            self._draw_moves(moves, picker, scene)
        elif not self._message:
            reminders = joined("  ", self._model.guide.reminders(scene.view))
            canvas.part(1, 1, canvas.width - 2, canvas.height).paragraph(0, self._dress(reminders))
        y = 0
        for line in self._notes(scene):
            y = notes.paragraph(y, line)

    def _draw_moves(self, canvas: Canvas, picker: Picker, scene: Scene) -> None:
        if picker.by_cards and not (picker.picked or picker.typed):
            canvas.put(
                2, 0, "Pick cards by their numbers" + (", or:" if picker.rows else "."), "dim"
            )
            canvas = canvas.split_top(1)[1]
        first = max(
            0, min((picker.row or 0) - canvas.height // 2, len(picker.rows) - canvas.height)
        )
        for y, row in enumerate(range(first, min(len(picker.rows), first + canvas.height))):
            chosen = row == picker.row
            number = f"{row + 1} " if self._numbers_rows(picker) and row < 9 else ""
            label = self._dress(self._model.guide.label(scene.view, picker.move_at(row)))
            if chosen:
                label = [("selected bold", text) for _, text in label]
                label += [("key", " ‹›")] * bool(picker.span)
            canvas.line(
                0, y, [("accent", "▸ " if chosen else "  "), ("key", number), *label], ellipsis=True
            )
            canvas.part(0, y, canvas.width, 1).on_click(partial(self._click_row, row))
        if first:
            canvas.right(0, [("dim", " ▲")])
        if (below := len(picker.rows) - first - canvas.height) > 0:
            canvas.right(canvas.height - 1, [("dim", f" ▼{below}")])

    def _notes(self, scene: Scene) -> list[Line]:
        picker, guide = self._picker, self._model.guide
        if self._awaits_hint:
            return [[("accent", "The expert is thinking…")]]
        if self._message:
            return [[("accent", clean(self._message))]]
        if picker is None:
            return []
        if picker.problem:
            return [[("error", clean(picker.problem))]]
        if move := picker.move:
            return list(map(self._dress, guide.forecast(scene.view, move)))
        cards = picker.cards[picker.cursor :][:1]
        return [self._dress(guide.explain_card(scene.view, face)) for face in cards]

    def _hints(self) -> list[KeyHint]:
        picker, model = self._picker, self._model
        if self._typed:
            return [
                ("Enter", "send", "enter"),
                ("Tab", "complete", "tab"),
                ("↑↓", "choose", "down"),
                ("Esc", "cancel", "escape"),
            ]
        hints: list[KeyHint] = [("#", "claim the game", "#")] * model.claimable
        if picker and model.scene:
            if picker.row is not None or picker.by_cards:
                hints += [("Enter", "play" if picker.row is not None else "pick", "enter")]
            hints += [("=", model.guide.shortcut_name, "=")] * bool(
                model.guide.shortcut(model.scene.view)
            )
            if picker.by_cards:
                hints += [
                    (f"1-{min(9, len(picker.cards))}".removesuffix("-1"), "cards", ""),
                    ("←→ Space", "cards", ""),
                ][: 2 - bool(picker.span)]
            if picker.span:
                hints += [("-+" if picker.by_cards else "←→ 0-9", "amount", "+")]
            hints += [("↑↓", "moves", "down")] * (len(picker.rows) > (picker.row is not None))
        elif self.behind:
            hints += [("Space", "skip ahead", " ")]
        auto = f"auto-pass {model.auto_pass or 'off'}"
        return [
            *hints,
            ("?", "help", "?"),
            *[("!", "hint", "!")] * bool(picker and model.table and against_bots(model.table)),
            *[("*", auto, "*")] * bool(model.guide.auto_pass_levels),
            ("a-z", "type", ""),
            ("^C", "leave", "c-c"),
        ]

    # Keys

    def paste(self, text: str) -> None:
        self._awaits_hint = False
        self._type((self._typed + text)[:_MAX_TYPED])

    def press(self, key: str) -> None:
        self._message = ""
        self._awaits_hint = False
        scrolls = {"pageup": 5, "pagedown": -5, "wheel-up": 2, "wheel-down": -2}
        if key in scrolls:
            self._log.scroll(scrolls[key])
        elif key in ("c-c", "c-q", "c-d"):
            self._ask_to_leave()
        elif self._typed or (len(key) == 1 and key.isalpha()):
            self._press_typing(key)
        elif key in ("?", "f1"):
            self._help()
        elif key == "*":
            self._run("autopass")
        elif key == "!":
            self._run("hint")
        elif key == "#" and self._model.claimable:
            self._run("claim")
        elif self._picker:
            self._press_picking(self._picker, key)

    def _press_picking(self, picker: Picker, key: str) -> None:
        sideways = {"left": -1, "right": 1}
        match key:
            case "enter" if picker.row is not None:
                self._play(picker.move)
            case "enter" if picker.problem:
                picker.type("")
            case "enter" | " ":
                picker.toggle(picker.cursor)
            case "up" | "down" | "tab":
                picker.step(-1 if key == "up" else 1)
            case "left" | "right" if picker.by_cards:
                picker.move_cursor(sideways[key])
            case "left" | "right" | "-" | "+":
                picker.adjust(1 if key in ("right", "+") else -1)
            case "=" if self._model.scene:
                self._play(self._model.guide.shortcut(self._model.scene.view))
            case "escape":
                picker.type("")
            case "backspace":
                picker.type_amount(key)
            case _ if key.isascii() and key.isdigit():
                if picker.by_cards:
                    picker.toggle((int(key) - 1) % 10)
                elif picker.span:
                    picker.type_amount(key)
                else:
                    picker.highlight(int(key) - 1)

    def _press_typing(self, key: str) -> None:
        picker = None if self._command_typed() else self._picker
        if key == "escape":
            self._type("")
        elif key in ("up", "down") and picker:
            picker.step(-1 if key == "up" else 1)
        elif key == "tab":
            verbs = (f"{verb} " for verb in _VERBS if verb.startswith(self._typed.lower()))
            self._type(str(picker.move) if picker and picker.move else next(verbs, self._typed))
        elif key != "enter":
            self._type(edited(self._typed, key, _MAX_TYPED))
        elif self._command_typed():
            verb, _, rest = self._typed.partition(" ")
            self._type("")
            self._run(f"{next(v for v in _VERBS if v.startswith(verb.lower()))} {rest}")
        elif picker:
            self._play(picker.move)
        else:
            self._message = "It is not your move. To talk, start with 'say'."

    def _type(self, text: str) -> None:
        self._typed = text.lstrip()
        if self._picker:
            self._picker.type(self._typed)

    def _command_typed(self) -> bool:
        """Whether what is typed is the start of a command, and of no legal move."""
        verb, space, _ = self._typed.lower().partition(" ")
        if not verb or (self._picker and self._picker.rows):
            return False
        return verb in _VERBS if space else any(each.startswith(verb) for each in _VERBS)

    def _numbers_rows(self, picker: Picker) -> bool:
        return not (picker.by_cards or picker.typed or picker.span)

    def _toggle(self, index: int) -> None:
        if self._picker:
            self._awaits_hint = False
            self._typed = self._message = ""
            self._picker.toggle(index)

    def _click_row(self, row: int) -> None:
        """The first click shows what a move would do, and the second plays it."""
        if picker := self._picker:
            self._awaits_hint = False
            if picker.row == row:
                self._play(picker.move)
            else:
                picker.highlight(row)

    def _play(self, move: Move | None, *, sure: bool = False) -> None:
        if move is None or not self._model.asking:
            return
        if move.resigns and not sure:
            self._ask(
                "Resign the whole game?", ("y", "Yes, resign", partial(self._play, move, sure=True))
            )
            return
        self._typed = ""
        self._model.play(move)
        self._log.follow()
        self.sync()

    def _run(self, command: str) -> None:
        match command.split()[0]:
            case "rules":
                self.cover = Pager(
                    f"The rules of {self._model.game.title}",
                    list(paragraphs(self._model.game.name)),
                )
            case "hint":
                try:
                    table = self._model.hint_wanted()
                    self._hint = self._hint or in_thread(partial(best_move, table))
                    self._awaits_hint = True
                except IllegalMove as error:
                    self._message = str(error)
            case "claim":
                try:
                    self._model.check_claim()
                    self.ask_to_claim(self, partial(self._model.send, ClaimGame()))
                except IllegalMove as error:
                    self._message = str(error)
            case "quit" | "concede":
                self._ask_to_leave()
            case _:
                self._message = self._model.command(command) or ""
                self.sync()

    def _ask(self, title: str, *answers: tuple[str, str, Action]) -> None:
        self.cover = Dialog(self, title, answers)

    def ask_to_claim(self, under: Page, claim: Action) -> None:
        self.cover = Dialog(under, "Claim the game?", [("y", "Yes, claim it", claim)], CLAIM_MEANS)

    def _ask_to_leave(self) -> None:
        table = self._model.table
        if table is None or table.player is None or table.result or not table.recorded:
            self.closed = True
            return
        leave = partial(setattr, self, "closed", True)
        if self._model.put_out:
            self._ask("Leave the table?", ("q", "Quit; you are out already", leave))
            return
        alone = sum(player.runner is None for player in table.charter.players) == 1
        later = "you can resume it later" if alone else "resume in time, or you forfeit"
        answers: list[tuple[str, str, Action]] = [("q", f"Quit; {later}", leave)]
        if not alone:
            answers.append(("a", "Ask everyone to adjourn", partial(self._run, "adjourn")))
        self._ask(
            "Leave the table?",
            *answers,
            ("f", "Forfeit the game now", partial(self._model.send, Concede())),
        )

    def _help(self) -> None:
        scene, picker, guide = self._model.scene, self._picker, self._model.guide
        if scene is None:
            return
        about = picker.cards[picker.cursor :][:1] if picker and picker.by_cards else []
        events = [
            *(guide.explain_card(scene.view, face) for face in about),
            *guide.explain_phase(scene.view),
        ]
        levels = "; ".join(f"{n}: {when}" for n, when in enumerate(guide.auto_pass_levels, 1))
        lines: list[Line] = [*map(self._dress, events), [], [("accent", "The table")]]
        lines += map(self._dress, guide.describe(scene.view, scene.own, whole=True))
        lines += [
            [],
            [("accent", "Keys and commands")],
            [("key", "*"), ("", f" auto-pass ({levels})")],
            [("key", "!"), ("", " a hint, which Enter then plays")],
        ]
        lines += [
            [("", "Click a card to pick it, and a move twice to play it. Or type a move, or:")]
        ]
        lines += (
            [("key", command), ("", f" {meaning}")] for command, meaning in TABLE_COMMANDS.items()
        )
        self.cover = Pager("Help", [(line, 2) for line in lines])
