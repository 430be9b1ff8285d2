"""`genius kit` writes five files, or says why not and writes nothing."""

import subprocess
import sys

import pytest

from genius.cli import main


@pytest.fixture
def kit(tmp_path):
    def run(*options, settings=""):
        config = tmp_path / "genius.toml"
        config.write_text(settings)
        return main(["kit", "--config", str(config), "--out", str(tmp_path / "a/kit"), *options])

    return run


def test_it_writes_five_files_from_the_settings_and_the_options(kit, tmp_path):
    assert kit("--pi", "5", "--thickness", "4", settings="box = 'six-button'") == 0
    files = {path.name: path.read_text("utf-8") for path in (tmp_path / "a/kit").iterdir()}
    assert files.keys() == {"case.svg", "case.dxf", "wiring.svg", "wiring.md", "parts.csv"}
    assert "six-button" in files["wiring.md"]
    assert "Raspberry Pi 5" in files["parts.csv"] and "MDF sheet, 4 mm" in files["parts.csv"]


@pytest.mark.parametrize(
    ("options", "settings", "cause"),
    [
        ("--thickness 0", "", "--thickness must be from 2 to 6 mm"),
        ("--thickness nan", "", "--thickness"),
        ("--kerf -0.1", "", "--kerf"),
        ("--button inf", "", "--button"),
        ("--button-depth 96", "", "--button-depth"),
        ("--bit 6", "", "--bit"),
        ("--bit 3 --thickness 2", "", "--bit of at most 2.5"),
        ("--bit 2 --kerf 0.2", "", "leave out --kerf"),
        ("", "[lcd]\nbus = 3", "lcd.bus"),
        ("", "[buttons]\nok = 4", "GPIO4"),
    ],
)
def test_a_box_that_cannot_be_built_gets_one_line(kit, tmp_path, capsys, options, settings, cause):
    assert kit(*options.split(), settings=settings) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not (tmp_path / "a").exists()


def test_a_folder_that_cannot_be_made_is_named(kit, tmp_path, capsys):
    (tmp_path / "a").touch()
    assert kit() == 1
    assert "give another --out" in capsys.readouterr().err


@pytest.mark.parametrize("library", ["shapely", "schemdraw"])
def test_without_the_extra_it_names_the_cure(kit, capsys, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    assert kit() == 1
    assert 'pip install ".[kit]"' in capsys.readouterr().err


def test_its_help_needs_no_drawing_library():
    code = "import sys, genius.cli.kit; print({'shapely', 'schemdraw'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
