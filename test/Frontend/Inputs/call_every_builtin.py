"""Writes sources that together call every overload that a preprocessed header declares.

Usage: call_every_builtin.py PREPROCESSED FOLDER [--but OTHER | --one-each]

--but leaves out what another preprocessed header declares too. --one-each takes one overload of
each name.
"""

import re
import sys
from pathlib import Path

ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")
BODY = re.compile(r"\{[^{}]*\}")
DECLARATION = re.compile(r"\s*([\w\s*]+?)\s*\b(\w+)\s*\(([^()]*)\)\s*")
TYPE_WORD = re.compile(
    r"(u?(char|short|int|long)|float|double|half|bool|void)\d*|\w+_t|atomic_\w+|memory_(order|scope)"
    r"|cl_mem_fence_flags|clk_profiling_info"
)
FUNCTIONS_PER_FILE = 200
PRAGMAS = "".join(
    f"#pragma OPENCL EXTENSION cl_khr_{name} : enable\n"
    for name in ("fp16", "fp64", "int64_base_atomics", "int64_extended_atomics")
)


def is_missing(name, parameters):
    """Only the header has mipmaps of read_write images. By mistake it has writes to read_only ones,
    and blocks of 16 ulongs."""
    if name.endswith("_ul16"):
        return True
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
    if "media_block" in name:
        arguments[1:3] = "4", "2"
    declared = ", ".join(f"{type_} a{i}" for i, type_ in enumerate(types)) or "void"
    return f"{result} f{number}({declared}) {{ return {name}({', '.join(arguments)}); }}\n"


def declarations_in(path):
    text = ATTRIBUTE.sub(" ", re.sub(r"(?m)^\s*#.*|static inline", "", Path(path).read_text()))
    while BODY.search(text):
        text = BODY.sub(";", text)
    matches = filter(None, map(DECLARATION.fullmatch, text.split(";")))
    found = [tuple(" ".join(part.split()) for part in match.groups()) for match in matches]
    return [each for each in found if "..." not in each[2] and not is_missing(*each[1:])]


def main():
    declarations = declarations_in(sys.argv[1])
    if "--but" in sys.argv:
        known = set(declarations_in(sys.argv[-1]))
        declarations = [each for each in declarations if each not in known]
    if "--one-each" in sys.argv:
        declarations = list({each[1]: each for each in declarations}.values())
    callers = [caller(number, *declaration) for number, declaration in enumerate(declarations)]
    folder = Path(sys.argv[2])
    folder.mkdir()
    for first in range(0, len(callers), FUNCTIONS_PER_FILE):
        text = "".join(callers[first : first + FUNCTIONS_PER_FILE])
        (folder / f"builtins{first}.cl").write_text(PRAGMAS + text)
    print(len(callers), "overloads")


if __name__ == "__main__":
    main()
