"""`genius stats`."""

from argparse import ArgumentParser, Namespace

from genius.cli import add_json
from genius.cli.common import admin_settings, print_json, print_table, warn
from genius.records import stats
from genius.records.store import Store

DAYS_SHOWN = 14


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> None:
    settings = admin_settings(args)
    store = Store(settings.database, settings.backup, warn)
    found = store.read(lambda database: stats.read(database, settings.parts.buttons))
    if args.json:
        print_json(found)
    elif not found["games"]:
        print("No games yet.")
    else:
        print(f"Games in all: {found['games']}\n")
        print_table([("DAY", "GAMES"), *list(found["days"].items())[-DAYS_SHOWN:]])
        print()
        modes = ((name, m["games"], m["mean"], m["best"]) for name, m in found["modes"].items())
        print_table([("MODE", "GAMES", "MEAN", "BEST"), *modes])
        unseen = ", ".join(f"{name} ({games})" for name, games in found["unseen_buttons"].items())
        print(f"\nButtons not seen for {stats.UNSEEN_GAMES} games or more: {unseen or 'none'}")
