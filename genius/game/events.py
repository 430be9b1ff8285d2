"""What goes into the state machine, and what comes out."""

from collections.abc import Mapping

from msgspec import Struct

from genius.game.parts import Button

Peer = int
Rows = tuple[str, str]


class Value(Struct, frozen=True):
    """Immutable, and equal only to its own kind."""


# Effects.


class Lights(Value, frozen=True):
    """Exactly these LEDs are lit."""

    leds: frozenset[int] = frozenset()


class Tone(Value, frozen=True):
    """The piezo sounds at this pitch; 0 is silence."""

    hz: int = 0


class Screen(Value, frozen=True):
    rows: Rows
    backlight: bool = True
    idle: bool = True
    """Nobody is playing, so the LCD may be initialised again."""


class Say(Value, frozen=True):
    """A line of the protocol, for one peer or for all."""

    line: str
    peer: Peer | None = None


class Save(Value, frozen=True):
    """Store a score. A second Save of the same game changes its initials."""

    game: int
    mode: str
    rules: str
    remote: bool
    score: int
    initials: str
    sequence: tuple[int, ...]


class Count(Value, frozen=True):
    """Count a game, and the buttons that were pressed since the last one."""

    mode: str
    score: int
    remote: bool
    buttons: frozenset[Button]


Effect = Lights | Tone | Screen | Say | Save | Count


# Events from the box.


class Pressed(Value, frozen=True):
    button: Button


class Released(Value, frozen=True):
    button: Button


class FoundDown(Value, frozen=True):
    """A button was already down when its pin was opened. That is not a press."""

    button: Button


class LcdChanged(Value, frozen=True):
    present: bool


class Entry(Value, frozen=True):
    """A place in a table."""

    initials: str
    score: int
    sequence: tuple[int, ...] = ()


Tables = Mapping[tuple[str, bool], tuple[Entry, ...]]
"""The best scores by mode and remoteness, best first."""


class TablesChanged(Value, frozen=True):
    tables: Tables


class Saved(Value, frozen=True):
    """The answer to a Save: its place among its mode's scores, or None while it is not on disk."""

    save: Save
    place: int | None


class Stopping(Value, frozen=True):
    """The daemon is giving up the hardware."""


# Events from a peer.


class Start(Value, frozen=True):
    peer: Peer
    mode: str
    voice: bool = False


class Typed(Value, frozen=True):
    peer: Peer
    pads: tuple[int, ...]


class Name(Value, frozen=True):
    peer: Peer
    letters: str


class Stop(Value, frozen=True):
    """The peer asked to stop, or has gone."""

    peer: Peer


Request = Start | Typed | Name | Stop
Event = Pressed | Released | FoundDown | LcdChanged | TablesChanged | Saved | Stopping | Request
