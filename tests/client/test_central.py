"""The client's use of bleak, with bleak's two classes replaced. tests/system has the real ones."""

import asyncio
from types import SimpleNamespace

import pytest

from genius.client import central
from genius.errors import GeniusError


@pytest.fixture
def air(monkeypatch):
    air = SimpleNamespace(names=["Lamp", "Genius"], packets=[], connected=None)

    async def find(accept, timeout, **options):
        air.options = options
        heard = (SimpleNamespace(name=None, local_name=name) for name in air.names)
        return next((device for device in heard if accept(device, device)), None)

    class Client:
        def __init__(self, device, on_disconnect, services):
            self.name, air.drop = device.local_name, lambda: on_disconnect(self)

        async def connect(self):
            air.connected = self.name

        async def disconnect(self):
            air.connected = None

        async def start_notify(self, uuid, callback):
            air.notify = lambda data: callback(uuid, bytearray(data))

        async def write_gatt_char(self, uuid, packet, response):
            air.packets.append(packet)

    monkeypatch.setattr(central.BleakScanner, "find_device_by_filter", find)
    monkeypatch.setattr(central, "BleakClient", Client)
    return air


def with_link(use, adapter=None):
    async def main():
        async with central.open_uart("Genius", adapter) as link:
            return await use(link)

    return asyncio.run(main())


def test_it_talks_to_the_uart_with_the_boxs_name_in_packets_that_fit_any_link(air):
    async def use(link):
        assert air.connected == "Genius"
        await link.write(b"x" * 45)
        air.notify(b"rea")
        air.notify(b"dy\r\n")
        air.drop()
        return await link.reader.read()

    assert with_link(use, "hci1") == b"ready\r\n"
    assert list(map(len, air.packets)) == [20, 20, 5]
    assert air.options["bluez"] == {"adapter": "hci1"} and air.connected is None


def test_when_the_box_is_not_found_the_other_uarts_are_named(air):
    air.names = ["Lamp"]
    with pytest.raises(GeniusError, match=r"No box named Genius.*Lamp.*--name"):
        with_link(None)


def test_a_closed_output_is_not_taken_for_a_fault_of_the_radio(air):
    async def use(link):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        with_link(use)
    assert air.connected is None
