"""Usage: interrupt.py SIGNAL COMMAND...

Sends the signal to the command alone once its worker has opened the pipe slow.h, and so is in the
middle of a job. Fails unless the command dies of it and its workers end.
"""

import ctypes
import os
import signal
import subprocess
import sys
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36

ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
signal.alarm(60)
sent = signal.Signals[sys.argv[1]]
command = subprocess.Popen(
    sys.argv[2:], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
)
with Path("slow.h").open("wb"):
    command.send_signal(sent)
    assert command.wait() == -sent
    workers = 0
    try:
        while os.wait():
            workers += 1
    except ChildProcessError:
        assert workers > 0
