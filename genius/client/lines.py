"""Reading the fields of the box's lines. On a serial cable any of them may be damaged."""

PAD_OF_DIGIT = {"1": 0, "2": 1, "3": 2, "4": 3}


def pad_in(fields: str) -> int | None:
    """The pad that a line's fields start with."""
    return PAD_OF_DIGIT.get(fields.partition(" ")[0])
