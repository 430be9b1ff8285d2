"""What the full-screen client knows, from the box's lines and the user's keys. It does no I/O."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from genius.client import phrases
from genius.client.lines import PAD_OF_DIGIT, pad_in
from genius.game import words
from genius.game.initials import SLOTS, is_initials
from genius.game.words import Words

PAD_LETTERS = "uijk"
"""They lie on the keyboard as the pads do on the box."""
PAD_OF_KEY = PAD_OF_DIGIT | {letter: pad for pad, letter in enumerate(PAD_LETTERS)}

LIT_SECONDS = 0.35
"""The protocol does not say when a light goes out."""
BLINK_SECONDS = 0.06
"""The dark between two steps on one pad."""


class Flash(NamedTuple):
    pad: int
    colour: str
    start: float

    @property
    def end(self) -> float:
        return self.start + LIT_SECONDS


@dataclass
class Game:
    mode: str = ""
    """Empty for a game that was under way when we came."""
    mine: bool = False
    level: int = 0
    steps: int = 0
    """Shown, or pressed, so far in this level."""
    initials: str | None = None
    """What has been typed, while the box waits for a name."""


@dataclass
class View:
    say: Words
    send: Callable[[str], None]
    online: bool = False
    done: bool = False
    modes: dict[str, str] = field(default_factory=dict)
    selected: str = ""
    records: dict[str, dict[tuple[str, str], tuple[str, str]]] = field(default_factory=dict)
    """For each mode asked about, the score and initials at each table and place."""
    game: Game | None = None
    flash: Flash | None = None
    headline: str = ""
    notice: str = ""
    _starting: bool = False

    def connected(self) -> None:
        self.online, self.game, self.headline, self._starting = True, None, "", False
        self.modes.clear()
        self.records.clear()
        self.send("modes")

    def lost(self) -> None:
        self.online, self.game = False, None

    def hear(self, line: str, now: float) -> None:
        keyword, _, text = line.partition(" ")
        match keyword, text.split(" "):
            case "hello", _ if self.modes:
                # On a serial port, this is the only sign that the box has restarted.
                self.connected()
            case "mode", [name, *hint]:
                self.modes[name] = " ".join(hint)
            case "ok", ["modes"]:
                first = next(iter(self.modes), "")
                self._select(self.selected if self.selected in self.modes else first)
            case "record", [mode, where, place, score, *initials] if mode in self.records:
                self.records[mode][where, place] = score, " ".join(initials)
            case "ok", ["start"]:
                self._starting = True
            case "error" | "unsaved", _:
                self.notice = text
            case "game", [mode, *_]:
                self.game, self._starting = Game(mode, mine=self._starting), False
                self.headline = self.notice = ""
                self._select(mode)
            case "ready", _:
                self.game = None
                self.records.pop(self.selected, None)
                self._select(self.selected)
            case _:
                self._follow(keyword, text, now)

    def press(self, key: str) -> None:
        """Take a key: a character, or one of the names in genius.client.terminal."""
        game, self.notice = self.game, ""
        if key == "quit" or (key.lower() == "q" and not (game and game.initials is not None)):
            self.done = True
            if game and game.mine:
                self.send("stop")  # A serial port cannot tell the box that we have gone.
        elif game and game.mine:
            self._play(game, key)
        elif game or not self.online or self.selected not in self.modes:
            pass
        elif key in ("up", "down"):
            names = [*self.modes]
            step = 1 if key == "down" else -1
            self._select(names[(names.index(self.selected) + step) % len(names)])
        elif key in ("enter", " "):
            self.send(f"start {self.selected}")

    def _follow(self, keyword: str, text: str, now: float) -> None:
        say, game = self.say, self.game or Game()
        match keyword, text.split(" "):
            case "level" | "turn", [level, *_] if level.isdecimal() and len(level) < 5:
                game.level, game.steps = int(level), 0
                turn = words.YOUR_TURN if game.mine else phrases.THEIR_TURN
                self.headline, self.notice = say(turn if keyword == "turn" else words.WATCH), ""
            case "show" | "press" | "teach", [*_, colour] if (pad := pad_in(text)) is not None:
                game.steps += keyword != "teach"
                again = self.flash and self.flash.pad == pad and now < self.flash.end
                self.flash = Flash(pad, colour, now + BLINK_SECONDS if again else now)
            case "miss", _:
                self.headline, self.notice = "", text
            case "out", _ if (pad := pad_in(text)) is not None:
                self.notice = say(words.PAD_IS_OUT, say(words.COLOURS[pad]).upper())
            case "over", [score, *_]:
                self.headline = f"{say(words.GAME_OVER)}. {say(words.SCORE, score)}"
            case "initials", _:
                game.initials = "" if game.mine else None
                self.notice = ""
            case "saved", [place, score, *initials]:
                game.initials = None
                fields = (say(words.SCORE, score), say(words.PLACE, place), " ".join(initials))
                self.headline = "   ".join(fields)
            case _:
                return
        self.game = game

    def _play(self, game: Game, key: str) -> None:
        if key == "escape":
            self.send("stop")
        elif game.initials is None:
            if key.lower() in PAD_OF_KEY:
                self.send(str(PAD_OF_KEY[key.lower()] + 1))
        elif key == "backspace":
            game.initials = game.initials[:-1]
        elif key == "enter" and game.initials.strip():
            self.send(f"name {game.initials}")
            game.initials = None
        elif len(key) == 1 and is_initials(key.upper()):
            game.initials = (game.initials + key.upper())[:SLOTS]

    def _select(self, mode: str) -> None:
        self.selected = mode
        # One mode at a time: all the tables together would take seconds at 9600 baud.
        if mode in self.modes and mode not in self.records:
            self.records[mode] = {}
            self.send(f"records {mode}")
