"""Check a settings file, and print the files that hold the records: data_files.py SETTINGS"""

import sys
from pathlib import Path

from genius.errors import SettingsError
from genius.settings import parse

if __name__ == "__main__":
    try:
        settings = parse(Path(sys.argv[1]).read_text("utf-8-sig"))
    except SettingsError as error:
        sys.exit(str(error))
    # A journal left by a crash belongs with its database, and would damage any other.
    print(settings.database, f"{settings.database}-journal", settings.backup, sep="\n")
