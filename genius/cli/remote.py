"""`genius remote`: play or watch from a terminal."""

import argparse
import asyncio
from functools import partial

from genius.cli.common import admin_settings
from genius.client import links
from genius.client.connection import Connection
from genius.client.pipe import Pipe
from genius.client.session import attend
from genius.errors import GeniusError
from genius.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--serial", metavar="PORT", help="connect through a serial port")
    way.add_argument("--bluetooth", action="store_true", help="connect through Bluetooth LE")
    parser.add_argument("--baud", type=int, help="the port's speed (default: serial.baud, 9600)")
    parser.add_argument("--name", help="the box's Bluetooth name (default: bluetooth.name, Genius)")
    parser.add_argument("--adapter", metavar="hciN", help="the Bluetooth adapter, on Linux")


def run(args: argparse.Namespace) -> None:
    settings = admin_settings(args)
    connection = Connection(_opener(args, settings))
    asyncio.run(attend(connection, Pipe(connection)))


def _opener(args: argparse.Namespace, settings: Settings) -> links.Opener:
    for option, way in (("baud", "serial"), ("name", "bluetooth"), ("adapter", "bluetooth")):
        if getattr(args, option) is not None and not getattr(args, way):
            raise GeniusError(f"--{option} goes with --{way}.")
    if args.serial:
        return partial(links.serial, args.serial, args.baud or settings.serial.baud)
    if args.bluetooth:
        return partial(links.bluetooth, args.name or settings.bluetooth.name, args.adapter)
    return partial(links.local, settings.socket)
