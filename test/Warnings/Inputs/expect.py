"""usage: expect.py NAME SOURCE OPTION...

Fails unless the lines with the warning -WNAME are just those that end in "// warns".
"""

import re
import subprocess
import sys
from pathlib import Path

name, source, *options = sys.argv[1:]
lines = Path(source).read_text().splitlines()
wanted = [number for number, line in enumerate(lines, 1) if line.endswith("// warns")]
command = ["clc-compile", source, *options, "-o", "/dev/null"]
told = subprocess.run(command, capture_output=True, text=True, check=False)
found = sorted(map(int, re.findall(rf":(\d+):\d+: warning: .* \[-W{name}\]", told.stderr)))
if told.returncode != 0 or found != wanted or not wanted:
    missed, unwanted = sorted({*wanted} - {*found}), sorted({*found} - {*wanted})
    sys.exit(f"{told.stderr}missed: {missed}; false alarms: {unwanted}; all: {found}")
