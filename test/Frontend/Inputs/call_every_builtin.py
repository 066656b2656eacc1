"""Writes sources that together call every overload that a preprocessed opencl-c.h declares.

Usage: call_every_builtin.py PREPROCESSED FOLDER FUNCTIONS_PER_FILE
"""

import re
import sys
from pathlib import Path

ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")
DECLARATION = re.compile(r"\s*([\w\s*]+?)\s*\b(\w+)\s*\(([^()]*)\)\s*")
TYPE_WORD = re.compile(
    r"(u?(char|short|int|long)|float|double|half|bool|void)\d*|\w+_t|atomic_\w+|memory_(order|scope)"
    r"|cl_mem_fence_flags|clk_profiling_info"
)
PRAGMAS = "".join(
    f"#pragma OPENCL EXTENSION cl_khr_{name} : enable\n"
    for name in ("fp16", "fp64", "int64_base_atomics", "int64_extended_atomics")
)


def is_missing(name, parameters):
    """Only the header has mipmaps of read_write images, and by mistake writes to read_only ones."""
    if "read_write" in parameters:
        return "sampler" in parameters or (name.startswith("write_") and parameters.count(",") == 3)
    return "_write" in name and "read_only" in parameters


def without_name(parameter):
    """The type of a parameter, which may or may not have a name."""
    if "[" in parameter:
        return f"private {without_name(parameter.split('[')[0])} *"
    words = parameter.replace("*", " * ").split()
    last = words[-1]
    return " ".join(words if last == "*" or TYPE_WORD.fullmatch(last) else words[:-1])


def caller(number, result, name, parameters):
    types = [without_name(p) for p in parameters.split(",") if p.strip() not in ("", "void")]
    arguments = [f"a{i}" for i in range(len(types))]
    if "clustered" in name:
        arguments[-1] = "4u"
    declared = ", ".join(f"{type_} a{i}" for i, type_ in enumerate(types)) or "void"
    return f"{result} f{number}({declared}) {{ return {name}({', '.join(arguments)}); }}\n"


def main():
    text = ATTRIBUTE.sub(" ", re.sub(r"(?m)^\s*#.*", "", Path(sys.argv[1]).read_text()))
    matches = filter(None, map(DECLARATION.fullmatch, text.split(";")))
    declarations = [match.groups() for match in matches if "..." not in match[3]]
    declarations = [found for found in declarations if not is_missing(*found[1:])]
    callers = [caller(number, *declaration) for number, declaration in enumerate(declarations)]
    step = int(sys.argv[3])
    for first in range(0, len(callers), step):
        path = Path(sys.argv[2]) / f"builtins{first}.cl"
        path.write_text(PRAGMAS + "".join(callers[first : first + step]))
    print(len(callers), "overloads")


if __name__ == "__main__":
    main()
