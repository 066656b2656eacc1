"""The time and memory that commands take."""

import os
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
# Commands that run one after another, without a shell.
Pipeline = Sequence[Command]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    # Of the largest process, the commands' children included.
    peak_bytes: int
    succeeded: bool
    errors: str


def measure(pipeline: Pipeline) -> Measurement:
    """Runs the commands up to the first that fails. Their standard output is dropped."""
    elapsed, cpu, peak, status = 0.0, 0.0, 0, 0
    environment = dict(os.environb)
    with tempfile.TemporaryFile() as errors:
        redirections = [
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, errors.fileno(), 2),
        ]
        for command in pipeline:
            words = [os.fsencode(word) for word in command]
            start = time.perf_counter()
            child = os.posix_spawnp(words[0], words, environment, file_actions=redirections)
            _, status, usage = os.wait4(child, 0)
            elapsed += time.perf_counter() - start
            cpu += usage.ru_utime + usage.ru_stime
            peak = max(peak, usage.ru_maxrss * 1024)
            if status:
                break
        errors.seek(0)
        return Measurement(elapsed, cpu, peak, status == 0, errors.read().decode(errors="replace"))
