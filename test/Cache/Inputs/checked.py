"""Runs a tool with the cache and without it, and insists that the two can't be told apart."""

import json
import re
import subprocess
from pathlib import Path

REPORT = re.compile(r"^.*?\bcache ((?:hit|miss|off).*) \(.*\)\n", re.MULTILINE)


def stats():
    return json.loads(subprocess.check_output(["clc-cache", "stats", "--json"]))


def observe(command):
    """What a user sees of a run, and the cache's reports."""
    files = [Path(command[command.index(flag) + 1]) for flag in ("-o", "-MF") if flag in command]
    for file in files:
        file.unlink(missing_ok=True)
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    contents = [file.read_bytes() if file.exists() else None for file in files]
    seen = (run.returncode, run.stdout, REPORT.sub("", run.stderr), contents)
    return seen, REPORT.findall(run.stderr)


def run(*arguments, tool="clc-compile"):
    """Returns the exit status and the reports, such as "hit", which the counters must bear out."""
    command = [tool, "-v", *arguments]
    if "-o" not in command:
        command += ["-o", "out.spv", "-MD", "-MF", "out.d"]
    before = stats()
    fresh, _ = observe([*command, "--no-cache"])
    cached, reports = observe(command)
    assert cached == fresh, f"{command}: {reports}\ncached: {cached}\nfresh: {fresh}"
    after = stats()
    for counter, report in (("hits", "hit"), ("misses", "miss")):
        expected = sum(line.startswith(report) for line in reports)
        assert after[counter] - before[counter] == expected, (counter, before, after, reports)
    return cached[0], reports
