"""The sound device that plays the voice."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from genius.client.clips import RATE
from genius.client.voice import Voice
from genius.errors import GeniusError

PERIOD_MS = 10
PERIODS = 3
"""A word waits for the next period, then behind the others. miniaudio's own period is 200 ms."""


@contextmanager
def playing(voice: Voice) -> Iterator[bool]:
    """Play the voice for the length of a block. Gives False if there is no sound device."""
    try:
        import miniaudio
    except ImportError:
        raise GeniusError(
            '--voice needs the voice extra: run pip install ".[voice]" in the clone.'
        ) from None
    stream = voice.stream()
    next(stream)
    with ExitStack() as opened:
        try:
            with _stderr_muted():
                device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=RATE,
                    buffersize_msec=PERIOD_MS,
                    callback_periods=PERIODS,
                    # Left to choose, miniaudio plays into its null back end and reports nothing.
                    backends=[b for b in miniaudio.Backend if b is not miniaudio.Backend.NULL],
                    app_name="Genius",
                )
            opened.enter_context(device).start(stream)
            audible = True
        except miniaudio.MiniaudioError:
            audible = False
        yield audible


@contextmanager
def _stderr_muted() -> Iterator[None]:
    """ALSA's C library prints dozens of lines about each card that it does not find."""
    stderr, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
        os.close(nowhere)
