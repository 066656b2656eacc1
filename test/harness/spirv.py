"""Judges a module without the project's own reader."""

import subprocess
from pathlib import Path

from harness import validator

_HEADER_WORDS = 5
_OP_DECORATE, _OP_FUNCTION = 71, 54
_BUILT_IN, _LINKAGE_ATTRIBUTES, _IMPORT = 11, 41, 1


def validation_errors(module: Path) -> str:
    """Empty for a valid module."""
    result = subprocess.run([validator(), module], capture_output=True, text=True, check=False)
    return (result.stderr or "spirv-val failed") if result.returncode else ""


def unresolved_imports(module: Path) -> list[str]:
    """The imported symbols of a valid module, but for the builtin variables."""
    words = memoryview(module.read_bytes()).cast("I")
    imports, builtins = {}, set()
    at = _HEADER_WORDS
    while at < len(words) and (opcode := words[at] & 0xFFFF) != _OP_FUNCTION:
        end = at + (words[at] >> 16)
        if opcode == _OP_DECORATE:
            target, decoration = words[at + 1], words[at + 2]
            if decoration == _BUILT_IN:
                builtins.add(target)
            elif decoration == _LINKAGE_ATTRIBUTES and words[end - 1] == _IMPORT:
                imports[target] = words[at + 3 : end - 1].tobytes().rstrip(b"\0").decode()
        at = end
    return [name for target, name in imports.items() if target not in builtins]
