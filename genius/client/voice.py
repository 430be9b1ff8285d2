"""Turns the box's lines into a stream of samples. Its only clock is the samples taken from it.

Nothing is ever queued, so the voice cannot fall behind. Nothing is ever cut, because "vermelho"
cut short is "verde": a word that is still sounding ends underneath the next.
"""

import threading
from array import array
from collections.abc import Generator

from genius.client import clips
from genius.client.clips import LONGEST_MS, RATE
from genius.client.lines import pad_in
from genius.game.words import COLOURS, Words

CROWDED_MS = 100
"""A word this close behind another is left out: together, neither would be understood."""
LOUDEST = 32767


class Voice:
    def __init__(self, words: Words) -> None:
        self._clips = {
            pace: [clips.load(words(colour), pace) for colour in COLOURS] for pace in LONGEST_MS
        }
        self._lock = threading.Lock()
        self._sounding = array("h")
        self._now = 0.0
        self._spoke_at = float("-inf")
        self._previous = ""
        self._hurried: set[str] = set()
        """The keywords whose lines last came too fast for calm words."""

    def speak(self, line: str) -> None:
        """Start the word for a line that shows or presses a pad."""
        keyword, _, fields = line.partition(" ")
        in_a_run, self._previous = keyword == self._previous, keyword
        if keyword == "game":
            self._hurried.clear()
        if keyword not in ("show", "press", "teach") or (pad := pad_in(fields)) is None:
            return
        with self._lock:
            step_ms = self._now - self._spoke_at
            if step_ms < CROWDED_MS:
                return
            if in_a_run and step_ms < LONGEST_MS["calm"]:
                self._hurried.add(keyword)
            elif in_a_run:
                self._hurried.discard(keyword)
            clip = self._clips["quick" if keyword in self._hurried else "calm"][pad]
            self._sounding, self._spoke_at = _mix(self._sounding, clip), self._now

    def take(self, count: int) -> "array[int]":
        """The next samples, with silence when there is nothing to say."""
        with self._lock:
            samples = self._sounding[:count]
            del self._sounding[:count]
            self._now += count * 1000 / RATE
        return samples + array("h", [0]) * (count - len(samples))

    def stream(self) -> Generator["array[int]", int, None]:
        """`take`, in the form that miniaudio calls."""
        count = 0
        while True:
            count = yield self.take(count)


def _mix(first: "array[int]", second: "array[int]") -> "array[int]":
    shorter, longer = sorted((first, second), key=len)
    sums = map(int.__add__, shorter, longer)
    both = [s if -LOUDEST <= s <= LOUDEST else LOUDEST if s > 0 else -LOUDEST for s in sums]
    return array("h", both) + longer[len(shorter) :]
