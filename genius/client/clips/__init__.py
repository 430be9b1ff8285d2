"""The spoken colours: WORD.PACE.wav, 16-bit mono. `python -m genius.client.clips` makes them."""

import wave
from array import array
from pathlib import Path
from typing import Literal

FOLDER = Path(__file__).parent
RATE = 22050

Pace = Literal["calm", "quick"]
LONGEST_MS: dict[Pace, int] = {"calm": 460, "quick": 240}
"""A calm word fits a step at the voice's pace, and a quick one the fastest built-in mode's."""


def path(word: str, pace: Pace) -> Path:
    return FOLDER / f"{word}.{pace}.wav"


def load(word: str, pace: Pace) -> "array[int]":
    with wave.open(str(path(word, pace))) as clip:
        return array("h", clip.readframes(clip.getnframes()))
