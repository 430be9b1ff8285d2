"""The build kit: the case, the wiring and the parts list, drawn from the daemon's settings."""
