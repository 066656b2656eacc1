"""Runs each operation on each type, as PTX or on Vulkan, and compares the bits with a judge's.

A code generator goes wrong in single patterns: one constant, one width, one way to pass a value.
So do the judges: Intel's runtime where it negates the lowest number, and PoCL in its `abs`.
"""

import argparse
import itertools
import os
import re
import struct
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from harness import opencl, ptx, vulkan

BITS = {"char": 8, "short": 16, "int": 32, "long": 64}
BITS |= {f"u{name}": bits for name, bits in BITS.items()}
REALS = {"half": "ushort", "float": "uint", "double": "ulong"}
ITEMS = 96

PRELUDE = """
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF
#define APART __attribute__((noinline))
#define MIX(sum, value) ((sum) * 1000003 + (ulong)(value))
#define BITS_OF(U, x) ((x) != (x) ? 1 : SEEN(U, as_##U(x)))
"""

# Vulkan may flush denormals, so there they count as zeros.
if vulkan.is_selected():
    PRELUDE += """
#define SEEN(U, bits) seen_##U(bits)
ushort seen_ushort(ushort bits) { return bits; }
uint seen_uint(uint bits) { return bits << 1 >> 24 ? bits : bits >> 31 << 31; }
ulong seen_ulong(ulong bits) { return bits << 1 >> 53 ? bits : bits >> 63 << 63; }
"""
else:
    PRELUDE += "#define SEEN(U, bits) (bits)\n"

IS_MOBILE = "vulkan-mobile" in os.environ.get("CLC_VULKAN_OPTIONS", "")
if IS_MOBILE:
    del REALS["double"]


def edges(bits):
    top = 1 << bits - 1
    return [1, 3, 7, top // 2, top - 1, top, top + 1, 2 * top - 16, 2 * top - 1]


def inputs():
    numbers = [0, 2, *(edge for bits in (8, 16, 32, 64) for edge in edges(bits))]
    for code in "efd":
        for real in (-0.0, 0.5, 2.5, -1.5, 255.5, -32768.0, float("inf"), float("nan")):
            numbers.append(int.from_bytes(struct.pack(f"<{code}", real), "little"))
    numbers += struct.unpack("<3Q", struct.pack("<3d", 2**30 + 0.5, -(2**40) - 0.75, -0.7))
    numbers += [Random(seed).getrandbits(64) for seed in range(ITEMS - len(numbers))]
    return struct.pack(f"<{ITEMS}Q", *numbers) * 4


def integer_forms(kind, is_loaded=False):
    bits, unsigned = BITS[kind], "u" + kind.removeprefix("u")
    start = f"{kind} x = first, y = second;"
    if is_loaded:
        start = f"{kind} x = *(volatile global {kind} *)from, y = *(global {kind} *)(from + 1);"
    for number in edges(bits):
        c = f"({kind}){number}ul"
        texts = [f"(ulong)x * {c}", f"({unsigned})x * (ulong){c}", f"x < {c}"]
        texts += [f"{name}(x, {c})" for name in ("mul_hi", "add_sat", "sub_sat", "min")]
        texts += [f"sub_sat({c}, x)", f"({kind})((ulong){c} - x)", f"({kind})((ulong)x * {c})"]
        if number != 2**bits - 1:
            texts += [f"({kind})(x / {c})", f"({kind})(x % {c})"]
        yield from (f"{start} r = {text};" for text in texts)
    for divisor in (2, 5, 10, 14, 19, 100, 641, 1000003, 2**40 + 5, -2, -3, -7, -64, -100):
        c = f"({kind}){divisor % 2**bits}ul"
        yield f"{start} r = MIX(({kind})(x / {c}), ({kind})(y % {c}));"
    for count in sorted({1, 7, 8, 15, 16, 31, 32, bits - 1}):
        texts = [f"(ulong)x << {count}", f"(uint)x << {count}", f"rotate(x, ({kind}){count})"]
        texts += [f"x * -(1ul << {count})", f"(uint)x * -(1u << {count})"]
        for mask in (f"({kind})0x7f", f"({kind})-16", f"({kind})0xfffff0ul"):
            texts += [f"(x & {mask}) >> {count}", f"x >> {count} & {mask}"]
            texts += [f"((x & {mask}) >> {count}) + (ulong)(x & {mask})"]
        texts += [f"({kind})((ulong)x << 3) >> {count}"]
        yield from (f"{start} r = {text};" for text in texts)
    texts = [f"({kind})-(ulong)x", f"({kind})-(ulong)x < 0", f"(float)({kind})-(ulong)x > 0"]
    texts += [f"{name}(x)" for name in ("abs", "clz", "popcount", f"({kind})abs")]
    texts += [
        f"{name}(x, y)" for name in ("abs_diff", "hadd", "max", "mul_hi", "rotate", "sub_sat")
    ]
    texts += ["x > y ? (ulong)x - y : 0", f"sub_sat(({kind})0, x)", f"max(({kind})-(ulong)x, y)"]
    texts += ["(x & 1) * 96", "(uint)(x & 1) * (uint)y", "(x >> 5 & 1) * (ulong)y", "-(x & 1)"]
    texts += ["x < y ? -1 : x != y", "x == y ? 0 : x < y ? -1 : 1", "x > 0 ? 1 : x < 0 ? -1 : 0"]
    places = ["x % 3", "x % (y & 30 | 1)", f"x >> {bits - 5}", f"x / {2 ** (bits - 6) + 1}"]
    places += ["x & 31", "clz(x)", f"min(x, ({kind})9) & 63", f"mul_hi(x, ({kind})60)", "x > y"]
    texts += [f"in[({place}) + 64]" for place in places]
    texts += [f"in[{place.replace('x', f'({unsigned})x')}]" for place in places[:4]]
    if (lanes := bits // 8) > 1:
        swapped = f"as_{kind}(as_uchar{lanes}(x).s{'76543210'[-lanes:]})"
        texts += [swapped, f"{swapped} >> 8", f"{swapped} >> {bits // 2}"]
    texts += ["x / (y >> 1 & 63 | 1)", "x % (y >> 1 & 63 | 1)", "x >> y", "(x < y) * (x > 3)"]
    texts += [
        f"{name}(x, ({kind}){other}) {test} ? first : second"
        for name in ("min", "max")
        for other in (0, 9, "y")
        for test in ("== 0", "> 0", "== y")
    ]
    texts += ["abs(x) == 0 ? first : second", "abs(x) > 5 ? first : second"]
    texts += ["-(x < y)", "(x > y) - (x < y)", "x & 1 ? y : 5", "x < 0 ? 127 : 0"]
    texts += [f"({kind})((ulong)x * y) / (y | 1ul) != x", "(ulong)x + y < x", "(ulong)x * y"]
    yield from (f"{start} r = {text};" for text in texts)


def value_of(kind, word):
    bits = REALS.get(kind)
    return f"as_{kind}(SEEN({bits}, ({bits}){word}))" if bits else f"({kind}){word}"


def result_of(kind, text):
    return f"{kind} z = {text}; r = {f'BITS_OF({REALS[kind]}, z)' if kind in REALS else 'z'};"


def conversion_forms(kind):
    start = f"{kind} x = {value_of(kind, 'first')}, y = {value_of(kind, 'second')};"
    for other in [*BITS, *REALS]:
        modes = ["", "_rtz", "_rtp", "_rtn"] if other in REALS else ["_sat", ""]
        if kind in REALS and other not in REALS:
            modes = ["_sat", "_sat_rte", "_sat_rtp", "_sat_rtn"]
        texts = [f"convert_{other}{mode}(x)" for mode in modes] + ["x < y", "-(x < y)"]
        yield from (f"{start} {result_of(other, text)}" for text in texts)
    if kind in REALS:
        texts = ["-x", "x + y", "x - y", "x * y", "fma(x, y, x)", "x < y ? x : y", "x != y"]
        texts += [f"{name}(x)" for name in ("ceil", "floor", "rint", "round", "trunc")]
        texts += ["fabs(x)", "isnormal(x)"]
        texts += ["copysign(x, y == y ? y : 1)"]
        texts += [] if IS_MOBILE else ["(double)x / (double)y", "sqrt((double)x)"]
        texts += ["(float)x != x"]
        yield from (f"{start} {result_of(kind, text)}" for text in texts)


def memory_forms(scalar, lanes):
    """The declarations that they need, and the forms."""
    kind = scalar + (str(lanes) if lanes > 1 else "")
    numbers = ", ".join(f"({scalar}){(-1) ** lane * (lane + 100)}" for lane in range(lanes))
    total = "".join(
        f"sum = MIX(sum, {f'BITS_OF({REALS[scalar]}, {lane})' if scalar in REALS else lane});"
        for lane in ([f"v.s{i:x}" for i in range(lanes)] if lanes > 1 else ["v"])
    )
    declarations = f"""
ulong sum_{kind}({kind} v) {{ ulong sum = 0; {total} return sum; }}
typedef struct {{ char before; {kind} v; char after; }} Boxed_{kind};
typedef struct __attribute__((packed)) {{ char before; {kind} v; }} Packed_{kind};
constant Boxed_{kind} table_{kind}[2] = {{{{1, 2, 3}}, {{4, ({kind})({numbers}), 5}}}};
APART {kind} pass_{kind}(char c, {kind} v, {kind} w) {{ return c & 1 ? v : w; }}
APART Boxed_{kind} box_{kind}(Packed_{kind} p) {{ return (Boxed_{kind}){{1, p.v, p.before}}; }}
"""
    here, there = (f"((global const {kind} *)in)[(id + {n}) % 16]" for n in (0, 5))
    boxed = f"Boxed_{kind} b = {{}}; r = sum_{kind}(b.v) + b.after;".replace("{}", "%s")
    forms = [
        f"r = sum_{kind}({here});",
        f"r = sum_{kind}(((constant {kind} *)table)[id % 16]);",
        f"r = sum_{kind}(pass_{kind}(id, {here}, {there}));",
        boxed % f"table_{kind}[id % 2]",
        f"Packed_{kind} p[2] = {{{{1, {here}}}, {{2, {there}}}}}; "
        + boxed % f"box_{kind}(p[id % 2])",
        f"volatile {kind} v = {here}; r = sum_{kind}(v);",
        f"local {kind} *v = (local {kind} *)shared; barrier(CLK_LOCAL_MEM_FENCE); "
        f"v[id] = {here}; barrier(CLK_LOCAL_MEM_FENCE); {kind} kept = v[id ^ 1]; "
        "barrier(CLK_LOCAL_MEM_FENCE); v[id] = kept; barrier(CLK_LOCAL_MEM_FENCE); "
        f"r = sum_{kind}(v[id ^ 2]);",
    ]
    if lanes > 1:
        forms.append(f"r = sum_{kind}(vload{lanes}(id % 8, (global const {scalar} *)in + 1));")
        forms.append(
            f"{kind} v = {here}; v[id % {lanes}] = v[id / 2 % {lanes}]; r = sum_{kind}(v);"
        )
    return declarations, forms


def random_form(random):
    """Small operations on top of each other. Nothing overflows.

    An optimiser finds an idiom where a value is used twice, so earlier ones come back.
    """
    earlier = {kind: [] for kind in BITS}

    def number(kind):
        bits = BITS[kind]
        ones = (1 << random.randint(1, bits)) - 1
        power = 1 << random.randrange(bits)
        chosen = random.choice([*edges(bits), 0, 1, ones, ones, power, -power, ones * power])
        return f"({kind}){chosen % 2**bits}ul"

    def value(kind, depth):
        if not earlier[kind] or random.random() < 0.7:
            earlier[kind].append(new_value(kind, depth))
            return earlier[kind][-1]
        return random.choice(earlier[kind])

    def shuffled(kind, text):
        lanes = BITS[kind] // 8
        order = "".join(random.choices("01234567"[:lanes], k=lanes))
        return f"as_{kind}(as_uchar{lanes}({text}).s{order})" if lanes > 1 else f"~{text}"

    def new_value(kind, depth):
        if depth == 0:
            return f"({kind}){random.choice(('first', 'second', 'shared_part'))}"
        inner = random.choice([kind, kind, *BITS])
        work = "ulong" if BITS[inner] == 64 else "uint"
        x, count = value(inner, depth - 1), random.randrange(BITS[inner])
        y = number(inner) if random.random() < 0.6 else value(inner, random.randrange(depth))
        text = random.choice(
            [
                f"{x} >> {count}",
                f"({work}){x} << {count}",
                f"{x} {random.choice('&&|^')} {y}",
                f"({work}){x} {random.choice('+-*')} ({work}){y}",
                f"-({work}){x}",
                f"~(({work}){number(inner)} << {x})",
                f"{random.choice(('hadd', 'rhadd'))}({x}, {y})",
                f"{x} {random.choice(('<', '>=', '!='))} {y} ? ({work}){x} - ({work}){y} : 0",
                f"convert_{inner}_sat(convert_float({x}))",
                shuffled(inner, x),
                f"{x} {random.choice('/%')} ({inner})"
                f"({y} >> 1 & {(1 << BITS[inner] - 1) - 1}ul | 2)",
                f"{x} {random.choice(('<', '>', '==', '<='))} {y} "
                f"? {number(kind)} : {random.choice((0, y))}",
                f"{random.choice(('min', 'max', 'rotate', 'mul_hi', 'add_sat', 'sub_sat'))}"
                f"({x}, {y})",
                f"{random.choice(('abs', 'clz', 'popcount', f'convert_{kind}_sat'))}({x})",
            ]
        )
        return f"(({kind})({text}))"

    kinds = list(BITS)
    return (
        f"long shared_part = first; shared_part = {value(random.choice(kinds), 1)}; "
        f"r = {value(random.choice(kinds), random.randint(2, 4))};"
    )


def random_programs(seeds):
    for seed in seeds:
        random = Random(seed)
        yield f"random-{seed}", "", [random_form(random) for _ in range(200)]


def programs():
    for kind in BITS:
        yield f"integers-{kind}", "", list(integer_forms(kind))
        if BITS[kind] < 32:
            yield f"loaded-{kind}", "", list(integer_forms(kind, is_loaded=True))
    for kind in [*BITS, *REALS]:
        yield f"conversions-{kind}", "", list(conversion_forms(kind))
    for kind in ("char", "uchar", "short", "uint", "long", *REALS):
        declarations, forms = zip(
            *(memory_forms(kind, n) for n in (1, 2, 3, 4, 8, 16)), strict=True
        )
        yield f"memory-{kind}", "".join(declarations), list(itertools.chain(*forms))


def source_of(declarations, forms):
    """Each form has inputs of its own, since many patterns match only values with one use."""
    lines = [
        f"{{ global const ulong *from = in + id + {i % ITEMS}; ulong first = *from ^ zero, "
        f"second = in[id + {i % ITEMS + 1 + i // ITEMS}] ^ zero, r; "
        f"{form} out[{i * ITEMS} + id] = r; }}"
        for i, form in enumerate(forms)
    ]
    head = (
        "kernel void k(global ulong *out, global const ulong *restrict in, constant ulong *table)"
    )
    start = (
        f"local long16 shared[{ITEMS}]; uint id = get_local_id(0); ulong zero = get_group_id(0);"
    )
    return "\n".join([PRELUDE, declarations, head, "{", start, *lines, "}\n"])


def compiled_for(icd, sources, is_judge):
    if is_judge and not ptx.is_interpreter(icd):
        return sources
    emit = [] if vulkan.is_selected() and not is_judge else ["--emit-ptx"]
    command = ["clc-compile", "-w", *emit, *sources, "--output-dir", sources[0].parent]
    subprocess.run(command, check=True)
    return [source.with_suffix(".ptx" if emit else ".spv") for source in sources]


def run_all(icd, files, counts):
    os.environ.update(OCL_ICD_VENDORS=icd, CL_CONFIG_USE_VECTORIZER="false")
    device, results = opencl.Device(), []
    for file, count in zip(files, counts, strict=True):
        builds = {".cl": device.build_source, ".spv": device.build_spirv}
        build = builds.get(file.suffix, device.build_binary)
        buffers = [device.buffer(each) for each in (bytes(8 * ITEMS * count), inputs(), inputs())]
        device.run(build(file.read_bytes(), "-w"), "k", buffers, [ITEMS], [ITEMS])
        results.append(memoryview(device.read(buffers[0])).cast("Q").tolist())
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the programs are written")
    parser.add_argument("judges", nargs="+", metavar="ICD", help="one of them must agree")
    parser.add_argument(
        "--seeds",
        type=int,
        nargs=2,
        metavar=("FIRST", "END"),
        help="take 200 random forms for each",
    )
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the programs' names")
    options = parser.parse_args()
    folder = options.folder
    chosen = random_programs(range(*options.seeds)) if options.seeds else programs()
    folder.mkdir(parents=True, exist_ok=True)
    sources, all_forms = [], []
    for name, declarations, forms in chosen:
        if not re.search(options.only, name):
            continue
        sources.append(folder / f"{name}.cl")
        sources[-1].write_text(source_of(declarations, forms))
        all_forms.append(forms)

    counts = list(map(len, all_forms))
    icds = [os.environ["OCL_ICD_VENDORS"], *options.judges]
    files = [compiled_for(icd, sources, is_judge=icd != icds[0]) for icd in icds]
    # Each program has a Vulkan device of its own, and NVIDIA's driver gives a process only so many.
    parts = [slice(first, first + 25) for first in range(0, len(counts), 25)]
    with ProcessPoolExecutor(max_tasks_per_child=1) as processes:
        runs = [
            [processes.submit(run_all, icd, own[part], counts[part]) for part in parts]
            for icd, own in zip(icds, files, strict=True)
        ]
    results = [[each for run in own for each in run.result()] for own in runs]
    wrong = 0
    for forms, ours, *judged in zip(all_forms, *results, strict=True):
        for index, form in enumerate(forms):
            places = range(index * ITEMS, (index + 1) * ITEMS)
            if differing := [at for at in places if all(ours[at] != each[at] for each in judged)]:
                at = differing[0]
                print(f"{form}\n  work-item {at % ITEMS}: {ours[at]:#x}, not {judged[0][at]:#x}")
                wrong += 1
    print(f"{sum(counts) - wrong} of {sum(counts)} forms agree")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
