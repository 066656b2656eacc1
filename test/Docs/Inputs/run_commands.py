"""usage: run_commands.py PAGE BUILD FOLDER. Runs a page's sh blocks in one shell, in FOLDER.

Another block is written to a file, if the text before it ends in that file's name and a colon.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness import SOURCE_DIR

# These would run this test again, or take many minutes, so they only print their help.
HELP_ONLY = {"bench", "lint", "sanitize", "test", "test-llvm"}

page, build, clone = map(Path, sys.argv[1:])
pattern = r"(?:`([\w.]+)`:\n\n)?^```(\w*)\n(.*?)^```"
blocks = [
    text if language == "sh" else f"cat > {name} <<'END'\n{text}END\n"
    for name, language, text in re.findall(pattern, page.read_text(), re.MULTILINE | re.DOTALL)
    if name or language == "sh"
]
if not blocks:
    sys.exit(f"{page} has no commands")

shutil.copytree(SOURCE_DIR / "examples", clone / "examples")
(clone / "build").symlink_to(build)
(clone / "scripts").mkdir()
for script in (SOURCE_DIR / "scripts").iterdir():
    if script.is_file():
        arguments = "--help" if script.name in HELP_ONLY else '"$@"'
        stand_in = clone / "scripts" / script.name
        stand_in.write_text(f"#!/bin/sh\nexec {shlex.quote(str(script))} {arguments}\n")
        stand_in.chmod(0o755)

# A reader's PATH has the tools only if the page says how to put them there.
folders = [folder for folder in os.get_exec_path() if folder != str(build / "bin")]
settings = {"PATH": os.pathsep.join(folders), "HOME": str(clone), "CLC_BUILD_DIR": str(build)}
shell = ["bash", "-e", "-x", "-o", "pipefail", "-c", "".join(blocks)]
sys.exit(subprocess.run(shell, cwd=clone, env=os.environ | settings, check=False).returncode)
