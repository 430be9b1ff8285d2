"""The files open in other people's programs, and those in docs/kit are current."""

import csv
import re
from io import StringIO
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest

from genius.kit.files import draw
from genius.kit.options import Options
from genius.settings import parse
from tests.kit.fold import rings
from tests.kit.pictures import FOLDER, pictures


@pytest.fixture(scope="module")
def files():
    return pictures()


def shopping(text):
    return {row["Part"]: int(row["Quantity"]) for row in csv.DictReader(StringIO(text))}


def test_the_pictures_in_the_docs_are_current(files):
    kept = {path.name: path.read_text("utf-8") for path in FOLDER.iterdir()}
    stale = [name for name in sorted(kept | files) if kept.get(name) != files.get(name)]
    assert not stale, "run: python -m tests.kit.pictures"


def test_one_svg_unit_is_a_millimetre_and_nothing_needs_a_font(files):
    root = ElementTree.fromstring(files["case.svg"])
    width, height = root.get("viewBox").split()[2:]
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert {element.tag.split("}")[1] for element in root.iter()} == {"svg", "g", "path"}
    assert "transform" not in files["case.svg"]


def test_the_dxf_passes_audit_and_holds_the_svgs_paths_in_millimetres(files):
    drawing = ezdxf.read(StringIO(files["case.dxf"]))
    audit = drawing.audit()
    assert (audit.errors, audit.fixes) == ([], [])
    assert drawing.units == ezdxf.units.MM
    for layer in ElementTree.fromstring(files["case.svg"]):
        drawn = [ring for group in layer for ring in rings(files["case.svg"], group.get("id"))]
        lines = drawing.modelspace().query(f"POLYLINE[layer=='{layer.get('id').upper()}']")
        assert drawn and all(line.is_closed for line in lines)
        for ring, line in zip(drawn, lines, strict=True):
            assert np.allclose(ring, np.array(list(line.points()))[:, :2], rtol=0, atol=0.001)


def test_no_cell_of_the_parts_list_reads_as_a_formula_or_a_date(files):
    assert files["parts.csv"].isascii()
    for row in csv.reader(StringIO(files["parts.csv"])):
        assert len(row) == 3
        assert all(re.fullmatch(r"[1-9]\d*|[A-Za-z].*|\d[\d.]* V .*", cell) for cell in row), row


def test_the_parts_list_counts_what_the_full_box_needs(files):
    parts = shopping(files["parts.csv"])
    assert (parts["Resistor, 330 ohm"], parts["Resistor, 150 ohm"]) == (6, 2)
    assert (parts["Small push button"], parts["LED, blue"], parts["LCD, 16x2"]) == (6, 2, 1)
    assert (parts["Standoff, M3 x 60 mm"], parts["Screw, M3 x 6 mm"]) == (4, 8)
    assert (parts["Standoff, M2.5 x 10 mm"], parts["Screw, M2.5 x 6 mm"]) == (8, 16)


def test_the_parts_list_follows_the_box_and_the_options():
    options = Options(thickness=6, button_depth=70, pi="zero2")
    parts = shopping(draw(parse("box = 'four-button'"), options)["parts.csv"])
    assert not {"Small push button", "LCD, 16x2", "I2C level shifter"} & parts.keys()
    assert (parts["Raspberry Pi Zero 2 W"], parts["Standoff, M3 x 80 mm"]) == (1, 4)
    assert (parts["Screw, M2.5 x 10 mm"], parts["Screw, M2.5 x 6 mm"]) == (4, 4)
