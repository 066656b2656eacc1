"""usage: expect-bad.py SOURCE KERNEL... -- COMMAND...

Runs the command with the source and the kernels as further arguments. Fails unless it reports just
the accesses that the comments "// bad: TEXT" of those kernels state, each at its line.
"""

import re
import subprocess
import sys
from pathlib import Path

end = sys.argv.index("--")
source, *kernels = sys.argv[1:end]
wanted, kernel = [], ""
for number, line in enumerate(Path(source).read_text().splitlines(), 1):
    if start := re.match(r"kernel void (\w+)|// Called by (\w+)", line):
        kernel = start[1] or start[2]
    if (comment := re.search(r"// bad: (.*)", line)) and kernel in kernels:
        wanted.append(f"{number} {comment[1]}")

command = [*sys.argv[end + 1 :], source, *kernels]
told = subprocess.run(command, capture_output=True, text=True, check=False)
print(told.stdout + told.stderr)
report = r"(?:<source>|\.cl):(\d+):\d+: error: (\w+).* of (\d+) bytes? at offset (\S+) "
report += r"of '(\w+)', which has (\d+)"
found = ["{} {} {} at {} of {} {}".format(*each) for each in re.findall(report, told.stderr)]
found += map(" ".join, re.findall(r":(\d+):\d+: error: write to (.*), where", told.stderr))
if told.returncode != 1 or sorted(found) != sorted(wanted) or not wanted:
    sys.exit(f"missed: {set(wanted) - set(found)}; false: {set(found) - set(wanted)}")
