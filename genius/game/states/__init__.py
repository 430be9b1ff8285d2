"""The states of a visit. `genius.game.machine` joins them up."""
