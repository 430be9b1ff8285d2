"""The guest's disk, kernel and initrd, built once for each recipe."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
RECIPE = Path(__file__).with_name("image")


def requirements():
    """All that the installer may ask pip for."""
    pyproject = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    project = pyproject["project"]
    bluetooth = project["optional-dependencies"]["bluetooth"]
    return "\n".join(pyproject["build-system"]["requires"] + project["dependencies"] + bluetooth)


def image():
    """The folder that holds the image."""
    recipe = hashlib.sha256(requirements().encode())
    for path in (CHECKOUT / "requirements.lock", *sorted(RECIPE.rglob("*"))):
        if path.is_file():
            recipe.update(path.name.encode() + path.read_bytes())
    cache = CHECKOUT / ".cache" / "guest"
    folder = cache / recipe.hexdigest()[:12]
    if not folder.exists():
        shutil.rmtree(cache, ignore_errors=True)
        partial = cache / "partial"
        partial.mkdir(parents=True)
        (partial / "requirements.txt").write_text(requirements())
        # In a mount namespace of its own, a build that is cut short leaves nothing mounted.
        build = ["unshare", "--mount", RECIPE / "build.sh", sys.executable, partial]
        subprocess.run(build, check=True)
        partial.rename(folder)
    return folder
