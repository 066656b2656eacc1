"""Runs a command on a terminal, and prints what it showed with control characters spelled out."""

import contextlib
import os
import pty
import subprocess
import sys

screen, terminal = pty.openpty()
environment = {**os.environ, "TERM": "xterm"}
with subprocess.Popen(sys.argv[1:], stdout=terminal, stderr=terminal, env=environment):
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # How Linux reports that the other side has closed.
        while more := os.read(screen, 4096):
            shown += more
print(shown.decode().replace("\r\n", "\n").replace("\r", "<CR>").replace("\033", "<ESC>"))
