"""Memory, threads and descriptors of a process, over time."""

from pathlib import Path

from tests.support.process import resident_mib


class Vitals:
    def __init__(self, pid):
        self._pid, self._samples = pid, []

    def sample(self, label):
        counts = [len(list(Path(f"/proc/{self._pid}", kind).iterdir())) for kind in ("task", "fd")]
        self._samples.append((resident_mib(self._pid), *counts))
        print(
            "{}: {:.1f} MiB, {} threads, {} descriptors".format(label, *self._samples[-1]),
            flush=True,
        )

    def assert_flat(self):
        """The first fifth is left out: caches fill during it."""
        memory, threads, descriptors = zip(*self._samples[len(self._samples) // 5 :], strict=True)
        assert memory[-1] - memory[0] < 2, "memory grows"
        assert len(set(threads)) == len(set(descriptors)) == 1, "threads or descriptors grow"
