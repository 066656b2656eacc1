"""Compiles the headers of every darktable and ufo unit under GCC and Clang, warnings as errors."""

import subprocess
import sys
from pathlib import Path

from harness import corpus

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
LANGUAGES = {"c": ("-std=c99", "gcc", "clang"), "c++": ("-std=c++17", "g++", "clang++")}

scratch = Path(sys.argv[1])
for project in ("darktable", "ufo"):
    modules = corpus.compile_units(corpus.units(project), scratch / project).values()
    for language, (standard, *compilers) in LANGUAGES.items():
        includes = ""
        for module in modules:
            header = module.with_suffix(f".{language}.h")
            subprocess.run(["clc-reflect", f"--emit={language}", module, "-o", header], check=True)
            includes += f'#include "{header}"\n'
        for compiler in compilers:
            command = [compiler, standard, *WARNINGS, "-fsyntax-only", "-x", language, "-"]
            subprocess.run(command, input=includes, text=True, check=True)
    print(f"{project}: {len(modules)} units")
