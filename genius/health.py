"""How each part is doing: "ok", perhaps with details, or else what is wrong."""

import logging

log = logging.getLogger(__name__)


class Health:
    def __init__(self) -> None:
        self.parts: dict[str, str] = {}

    def set(self, part: str, text: str) -> None:
        """Only a change is logged, so a fault that lasts for months costs one line."""
        if self.parts.get(part, "ok") != text:
            log.log(
                logging.INFO if text.startswith("ok") else logging.WARNING, "%s: %s", part, text
            )
        self.parts[part] = text
