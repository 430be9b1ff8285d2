"""Files that the service, its owner and root all have to write."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def share_with_folder(path: Path) -> None:
    """Let the owner and the group of its folder use a new file, and nobody else."""
    if sys.platform == "win32":
        return
    folder = path.parent.stat()
    with suppress(OSError):  # A FAT stick has neither owners nor modes.
        if os.geteuid() == 0:
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
        path.chmod(0o660)


def replace_text(path: Path, text: str) -> None:
    """Change a file so that a power cut leaves either the old text or the new."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    with draft.open("x", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    share_with_folder(draft)
    draft.replace(path)
