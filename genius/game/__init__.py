"""The game itself: pure, with no clock, thread, file or hardware."""
