import tomllib
from pathlib import Path

import pytest

from deploy import setting

TEMPLATE = (Path(__file__).parents[2] / "deploy/genius.toml").read_text()


def enable(text):
    return setting.with_value(text, "bluetooth", "enabled", "true")


def test_a_commented_key_is_set_in_its_place():
    assert enable(TEMPLATE) == TEMPLATE.replace("#enabled = false", "enabled = true")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "calm = true",
        "[bluetooth]",
        "[bluetooth]\nenabled=false # for now\n[lcd]\nbus = 0\n",
        "[ bluetooth ] # radio\n[lcd]\nbus = 0\n",
        "[lcd]\n#enabled = false\n",
        "#[bluetooth]\n#enabled = false\n",
    ],
)
def test_only_the_one_key_changes_however_the_file_is_laid_out(text):
    assert tomllib.loads(enable(text)) == tomllib.loads(text) | {"bluetooth": {"enabled": True}}


def test_a_key_that_has_the_value_is_left_as_written():
    text = "bluetooth = { enabled = true }\n"
    assert enable(text) == text


def test_a_layout_that_cannot_be_edited_is_refused_with_the_cure():
    with pytest.raises(ValueError, match="Set enabled = true"):
        enable("bluetooth = { enabled = false }\n")


def test_a_file_saved_by_notepad_is_set_and_read(tmp_path, capsys):
    file = tmp_path / "genius.toml"
    file.write_text(TEMPLATE, "utf-8-sig", newline="\r\n")
    setting.main(file, "serial.port")
    setting.main(file, "serial.port", '"auto"')
    setting.main(file, "serial.port")
    assert capsys.readouterr().out == "\nauto\n"
