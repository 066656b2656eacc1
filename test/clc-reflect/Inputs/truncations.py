"""Checks that the module, cut after any instruction but its last, is refused unless still valid."""

import subprocess
import sys
from pathlib import Path

module = Path(sys.argv[1]).read_bytes()
end = 20
while end < len(module):
    run = subprocess.run(["clc-reflect"], input=module[:end], capture_output=True, check=False)
    # Cut right after its memory model, a module is a valid library with nothing in it.
    if run.returncode == 0:
        subprocess.run(["spirv-val", "-"], input=module[:end], check=True)
    else:
        assert (run.returncode, run.stdout) == (1, b""), (end, run)
        assert b"truncated" in run.stderr, (end, run)
    end += 4 * int.from_bytes(module[end + 2 : end + 4], "little")
