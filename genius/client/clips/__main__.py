"""Makes the clips again, with espeak-ng and sox."""

import subprocess

from genius.client.clips import LONGEST_MS, RATE, Pace, load, path
from genius.game.words import COLOURS

VOICES = ("en-us", "pt-br")
"""In the order of a Phrase's fields."""
WORDS_A_MINUTE = range(160, 451, 10)
TRIM_BOTH_ENDS = ["silence", "1", "0.001", "0.3%", "reverse"] * 2


def make(word: str, voice: str, pace: Pace) -> None:
    """Speak a word as slowly as its pace has room for."""
    for speed in WORDS_A_MINUTE:
        speak = ["espeak-ng", "-z", "-v", voice, "-s", str(speed), "--stdout", word]
        speech = subprocess.run(speak, check=True, capture_output=True).stdout
        # -D leaves out dither, so that every run gives the same bytes. -3 dB is room to overlap.
        convert = ["sox", "-V1", "-D", "-t", "wav", "-", "-r", str(RATE), str(path(word, pace))]
        subprocess.run([*convert, *TRIM_BOTH_ENDS, "norm", "-3"], check=True, input=speech)
        if (ms := len(load(word, pace)) * 1000 // RATE) <= LONGEST_MS[pace]:
            print(f"{path(word, pace).name}: {ms} ms at {speed} words a minute")
            return
    raise SystemExit(f"{word} does not fit in {LONGEST_MS[pace]} ms.")


if __name__ == "__main__":
    for colour in COLOURS:
        for word, voice in zip(colour, VOICES, strict=True):
            for pace in LONGEST_MS:
                make(word, voice, pace)
