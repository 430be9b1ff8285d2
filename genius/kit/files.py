"""The kit's five files."""

from genius.kit.case import design
from genius.kit.circuit import circuit
from genius.kit.dxf import case_dxf
from genius.kit.guide import wiring_md
from genius.kit.options import Options
from genius.kit.schematic import wiring_svg
from genius.kit.sheet import lay_out
from genius.kit.shopping import parts_csv
from genius.kit.svg import case_svg
from genius.settings import Settings


def draw(settings: Settings, options: Options) -> dict[str, str]:
    """The text of each file, by its name."""
    wiring, case = circuit(settings), design(settings, options)
    sheet = lay_out(case, options)
    title = f"Wiring of the {settings.box} Genius box"
    return {
        "case.svg": case_svg(sheet),
        "case.dxf": case_dxf(sheet),
        "wiring.svg": wiring_svg(wiring, title),
        "wiring.md": wiring_md(wiring, title, settings, options.board),
        "parts.csv": parts_csv(case, sheet, wiring, options),
    }
