"""`genius modes`."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import asdict

from genius.cli import add_json
from genius.cli.common import admin_settings, print_json, print_table
from genius.game.modes import Mode, Rules
from genius.game.words import Words


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> None:
    settings = admin_settings(args)
    words, modes = Words(settings.language), settings.modes.values()
    if args.json:
        print_json(
            [
                {"name": mode.name, **asdict(mode.look), **asdict(mode.rules)}
                | {"title": words.title(mode), "hint": words.hint(mode), "ranked": mode.ranked}
                | {"rules": mode.rules.version, "in_menu": mode.name in settings.menu}
                for mode in modes
            ]
        )
        return
    rows = ((m.name, "yes" * (m.name in settings.menu), words.hint(m), describe(m)) for m in modes)
    print_table([("MODE", "MENU", "ON THE LCD", "RULES"), *rows])


def describe(mode: Mode) -> str:
    rules = mode.rules
    if mode.look.replay:
        return f"replays the {mode.look.replay} game's sequence; {_tempo(rules)}"
    parts = (
        _tempo(rules),
        rules.min_step_ms and f"steps {rules.min_step_ms} ms or more apart",
        rules.press_seconds and f"{rules.press_seconds:g} s a press",
        rules.answer_seconds and f"{rules.answer_seconds:g} s an answer",
        rules.lives > 1 and f"{rules.lives} lives",
        {0: "no lights", 8: "eight LEDs"}.get(rules.leds),
        rules.order == "backward" and "last step first",
        rules.players > 1 and f"{rules.players} players",
        rules.steps_from == "players" and "players add the steps",
        f"won at {rules.win_at}" if rules.win_at else rules.miss_costs == "life" and "endless",
        rules.miss_costs == "pad" and "a mistake puts a pad out",
        not mode.ranked and "not ranked",
    )
    return "; ".join(str(part) for part in parts if part)


def _tempo(rules: Rules) -> str:
    parts = [f"{rules.lit_ms} ms", *(f"{ms} from {level}" for level, ms in rules.lit_ms_from)]
    if rules.faster_percent:
        every = f"{rules.faster_every} levels" if rules.faster_every > 1 else "level"
        parts.append(f"{rules.faster_percent:g}% less every {every} to {rules.min_lit_ms}")
    return ", ".join(parts)
