"""Usage: signals.py PREFIX...: checks that an application under the prefix gets a signal once."""

import os
import signal
import subprocess
import sys
from pathlib import Path

# It prints a line for each SIGTERM, until a SIGUSR2 comes.
COUNT = """
import signal
both = {signal.SIGTERM, signal.SIGUSR2}
signal.pthread_sigmask(signal.SIG_BLOCK, both)
print("ready", flush=True)
while signal.sigwait(both) == signal.SIGTERM:
    print("term", flush=True)
print("term" * len(signal.sigpending()), end="")
"""

for send in (os.killpg, os.kill):
    command = [*sys.argv[1:], sys.executable, "-c", COUNT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as process:
        assert process.stdout
        assert process.stdout.readline() == "ready\n"
        # Stopped, the prefix can pass the signal on only after the application has taken its own.
        if send is os.killpg:
            process.send_signal(signal.SIGSTOP)
        send(process.pid, signal.SIGTERM)
        assert process.stdout.readline() == "term\n"
        process.send_signal(signal.SIGCONT)
        while "ShdPnd:\t0000000000000000" not in Path(f"/proc/{process.pid}/status").read_text():
            os.sched_yield()
        process.send_signal(signal.SIGUSR2)
        assert process.stdout.read() == "", send
    assert process.returncode == 0
