"""What counts as a player's initials."""

import re
import string
from collections.abc import Container

SLOTS = 3
UNNAMED = "-" * SLOTS
BACK = "←"
WHEEL = string.ascii_uppercase + string.digits + " " + BACK
"""What NEXT and PREV step through."""

BLOCKLIST = (
    *("ASS", "A55", "CUM", "DIK", "FAG", "FCK", "FUC", "FUK", "FUQ", "JIZ", "KKK", "NIG", "SEX"),
    *("TIT", "BCT", "CRL", "CU ", "CUS", "CUZ", "FDP", "KCT", "PAU", "PNC", "PQP", "TNC", "VSF"),
    "VTC",
)

_INITIALS = re.compile(rf"[A-Z0-9 -]{{1,{SLOTS}}}")


def is_initials(text: str) -> bool:
    """Whether `text` is up to three of A-Z, 0-9, space and the dash of an empty slot."""
    return _INITIALS.fullmatch(text) is not None


def settle(letters: str, blocklist: Container[str]) -> str:
    """The three characters to store for the letters that a player chose."""
    bare = letters.replace(" ", "").replace("-", "")
    if not bare or bare in blocklist or bare.ljust(SLOTS) in blocklist:
        return UNNAMED
    return letters.ljust(SLOTS, "-")
