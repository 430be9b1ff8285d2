"""An I2C bus that takes as long as a real one at 100 kHz. It imports next to nothing."""

import time

BUS_HZ = 100_000


class TimedBus:
    def __init__(self, number=1, deliver=lambda port: None):
        self.seconds = 0.0
        self._deliver = deliver

    def write_byte(self, address, value):
        self.write_i2c_block_data(address, value, [])

    def write_i2c_block_data(self, address, first, rest):
        # Nine bits for the address and for each byte, and one each for the start and the stop.
        seconds = (9 * (2 + len(rest)) + 2) / BUS_HZ
        self.seconds += seconds
        time.sleep(seconds)
        for port in (first, *rest):
            self._deliver(port)

    def close(self):
        pass
