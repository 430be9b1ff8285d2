"""A line-by-line conversation with something in the guest."""

import re
import socket
import time

from tests.system.waiting import PATIENCE


class Wire:
    """Our end of a socket pair. QEMU takes the far end as a character device."""

    def __init__(self):
        self.near, self.far = socket.socketpair()
        self.unread = b""
        self.heard = []

    def send(self, line, ending="\n"):
        self.near.sendall((line + ending).encode())

    def expect(self, pattern, seconds=PATIENCE):
        """The match in the next line that starts with `pattern`. Lines before it are skipped."""
        deadline = time.monotonic() + seconds
        while True:
            while b"\n" in self.unread:
                line, self.unread = self.unread.split(b"\n", 1)
                self.heard.append(line.decode(errors="replace").strip())
                if match := re.match(pattern, self.heard[-1]):
                    return match
            self.near.settimeout(max(0.01, deadline - time.monotonic()))
            try:
                data = self.near.recv(65536)
            except TimeoutError:
                raise TimeoutError(f"no {pattern!r} after {self.heard[-15:]}") from None
            except ConnectionResetError:
                data = b""
            if not data:
                raise EOFError(f"closed, with no {pattern!r} after {self.heard[-15:]}")
            self.unread += data

    def close(self):
        self.near.close()
        self.far.close()
