"""Writes kernels that call the builtins which a preprocessed header declares.

Usage: call_from_kernels.py PREPROCESSED FOLDER

Vectors are lowered lane by lane, so those of three lanes stand for all.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "Frontend/Inputs"))

from call_every_builtin import PRAGMAS, declarations_in, without_name

REFUSED = re.compile(r"msaa|mip_levels|reserve_id_t|clk_event_t|ndrange_t|queue_t")
OTHER_WIDTHS = re.compile(r"[a-z](2|4|8|16)\b")
KERNELS_PER_FILE = 500


def is_wanted(result, name, types):
    text = " ".join([result, name, *types])
    if REFUSED.search(text):
        return False
    if "_image" not in name:
        return not OTHER_WIDTHS.search(text) or re.search("ballot|shuffle|dot|cross", name)
    has_level = len(types) > 2 + ("sampler_t" in types or name.startswith("write_"))
    return not has_level and not (name.startswith("read_") and "write image1d_buffer" in text)


def kernel(number, result, name, types):
    parameters, arguments = ["global char *p"], []
    for position, type_ in enumerate(types):
        if re.search(r"image\w+_t|sampler_t", type_):
            parameters.append(f"{type_} a{position}")
            arguments.append(f"a{position}")
        elif "event_t" in type_:
            arguments.append("0")
        else:
            arguments.append(f"*(__typeof__({type_}) global *)(p + {128 * position})")
    if "clustered" in name:
        arguments[-1] = "4u"
    call = f"{name}({', '.join(arguments)})"
    if result not in ("void", "event_t"):
        call = f"*({result} global *)p = {call}"
    return f"kernel void k{number}({', '.join(parameters)}) {{ {call}; }}\n"


def main():
    kernels = []
    for result, name, parameters in declarations_in(sys.argv[1]):
        types = [without_name(p) for p in parameters.split(",") if p.strip() not in ("", "void")]
        if is_wanted(result, name, types):
            kernels.append(kernel(len(kernels), result, name, types))
    for first in range(0, len(kernels), KERNELS_PER_FILE):
        text = "".join(kernels[first : first + KERNELS_PER_FILE])
        (Path(sys.argv[2]) / f"builtins{first}.cl").write_text(PRAGMAS + text)
    print(len(kernels), "overloads")


if __name__ == "__main__":
    main()
