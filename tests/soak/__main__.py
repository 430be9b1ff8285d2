"""`make soak`. Name a part to run only that: virtual or live."""

import sys
from importlib import import_module

for part in sys.argv[1:] or ("virtual", "live"):
    import_module(f"tests.soak.{part}").run()
