"""Holds the math functions to OpenCL's error bounds, and to its rules for special numbers.

The judge is the C library's double, so a double may be one unit further off. Denormals may count
as zeros.
"""

import argparse
import ctypes
import ctypes.util
import itertools
import math
import struct
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

from harness import opencl

LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
INF, NAN = math.inf, math.nan


def libm(name):
    function = getattr(LIBM, name)
    function.restype = ctypes.c_double
    return lambda *numbers: function(*map(ctypes.c_double, numbers))


POW, FMOD = libm("pow"), libm("fmod")


def divide(x, y):
    return x / y if y else x * math.copysign(INF, y)


def sinpi(x):
    if not math.isfinite(x) or x == round(x):
        return x * 0
    return math.sin(math.pi * (x - round(x))) * (-1 if round(x) % 2 else 1)


def cospi(x):
    return sinpi(0.5 - abs(math.remainder(x, 2))) if math.isfinite(x) else NAN


def fma(x, y, z):
    if not all(map(math.isfinite, (x, y, z))) or not x * y:
        return libm("fma")(x, y, z)
    return Fraction(x) * Fraction(y) + Fraction(z) or 0.0


def powr(x, y):
    undefined = x < 0 or math.isnan(x + abs(y)) or (y == 0 and x in (0, INF))
    return NAN if undefined or (x == 1 and math.isinf(y)) else POW(abs(x), y)


def over_pi(name):
    return lambda *numbers: libm(name)(*numbers) / math.pi


BOUNDS = {
    0.5: "ceil floor trunc rint round fabs logb",
    2: "cbrt log1p",
    3: "exp exp2 exp10 expm1 log log2 log10 sqrt",
    4: "acos acosh asin asinh cos cosh sin sinh",
    5: "atan atanh tan tanh",
    16: "erf erfc tgamma",
}
OF_TWO = {0.5: "fmod remainder fdim", 4: "hypot", 6: "atan2", 16: "pow"}

# The expression, its bound in units of the last place, and the judge.
FUNCTIONS = [
    *((f"{name}(x)", b, libm(name)) for b, names in BOUNDS.items() for name in names.split()),
    *((f"{name}(x, y)", b, libm(name)) for b, names in OF_TWO.items() for name in names.split()),
    *((f"{name}pi(x)", 5, over_pi(name)) for name in ("acos", "asin", "atan")),
    ("atan2pi(x, y)", 6, over_pi("atan2")),
    ("sinpi(x)", 4, sinpi),
    ("cospi(x)", 4, cospi),
    ("rsqrt(x)", 2, lambda x: divide(1, libm("sqrt")(x))),
    ("powr(x, y)", 16, powr),
    ("pown(x, 7)", 16, lambda x: POW(x, 7)),
    ("rootn(x, -4)", 16, lambda x: NAN if x < 0 else POW(abs(x), -0.25)),
    ("ldexp(x, -100)", 0.5, lambda x: math.ldexp(x, -100)),
    ("x / y", 2.5, divide),
    ("fma(x, y, z)", 0.5, fma),
]
EXACT_IN_DOUBLE = ("x / y", "sqrt(x)")


class Kind:
    def __init__(self, name):
        self.name, self.code = name, name[0]
        self.digits, self.bias = (24, 127) if name == "float" else (53, 1023)
        self.smallest = 2.0 ** (1 - self.bias)
        self.largest = (2 - 2.0 ** (1 - self.digits)) * 2.0**self.bias

    def rounded(self, x):
        return ctypes.c_float(x).value if self.name == "float" else x

    def inputs(self, count):
        random = Random(1)
        special = [0.0, 0.5, 1.0, 2.0, 3.0, self.smallest, self.largest, INF]
        special += [NAN, *(-each for each in special)]

        def number(span):
            if span == self.bias:
                exponent = random.randint(2 - self.digits, self.digits) - self.bias
                return (
                    math.ldexp(random.uniform(-2, 2), exponent)
                    if random.random() < 0.7
                    else number(24)
                )
            if span == 0:
                return random.uniform(-110, 110)
            size = random.uniform(1, 2) * 2.0 ** random.randint(-span, span)
            return random.choice((size, size, -size))

        rows = [(x, y, random.choice(special)) for x, y in itertools.product(special, repeat=2)]
        while len(rows) < count:
            span = random.choice((0, 1, 1, 3, 3, 8, 24, self.bias - 2, self.bias))
            x, y, z = (self.rounded(number(span)) for _ in range(3))
            cancelling = self.rounded(-x * y)
            is_usable = abs(cancelling) >= self.smallest
            rows.append((x, y, cancelling if is_usable and random.random() < 0.3 else z))
        return rows

    def least_error(self, got, judge, row):
        """Over all ways in which a device may flush the operands."""
        readings = [(x, x * 0) if 0 < abs(x) < self.smallest else (x,) for x in row]
        return min(self.error(got, judge(*each)) for each in itertools.product(*readings))

    def error(self, got, exact):
        """In units of the last place."""
        if exact != exact or got != got:
            return 0 if exact != exact and got != got else INF
        if isinstance(exact, float) and (exact == 0 or math.isinf(exact)):
            is_tiny = exact == 0 and 0 < abs(got) <= self.smallest
            return 0 if is_tiny or struct.pack("d", got) == struct.pack("d", exact) else INF
        if got == 0 and abs(exact) < self.smallest * 1.0001:
            return 0
        beyond = Fraction(2) ** (self.bias + 1)
        exact = max(-beyond, min(Fraction(exact), beyond))
        got = Fraction(got) if math.isfinite(got) else beyond if got > 0 else -beyond
        size = min(max(abs(exact), Fraction(self.smallest)), Fraction(self.largest))
        unit = Fraction(2) ** (math.frexp(size)[1] - self.digits)
        return float(min(abs(got - exact) / unit, 10**9))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stem", type=Path)
    parser.add_argument("kind", type=Kind, help="float or double")
    parser.add_argument("--count", type=int, default=1024)
    parser.add_argument("--only", nargs="+", metavar="FUNCTION")
    options, flags = parser.parse_known_args()
    kind, rows = options.kind, options.kind.inputs(options.count)
    chosen = [
        row for row in FUNCTIONS if row[0].split("(")[0] in (options.only or [row[0].split("(")[0]])
    ]
    source = "".join(
        f"kernel void k{i}(global T *out, global T *in) {{ size_t id = get_global_id(0); "
        f"T x = in[3 * id], y = in[3 * id + 1], z = in[3 * id + 2]; out[id] = {row[0]}; }}\n"
        for i, row in enumerate(chosen)
    )
    module = options.stem.with_suffix(".vulkan")
    command = ["clc-compile", "-w", "--emit-vulkan", f"-DT={kind.name}", *flags, "-", "-o", module]
    subprocess.run(command, input=source, text=True, check=True)

    device = opencl.Device()
    program = device.build_binary(module.read_bytes())
    given = device.buffer(struct.pack(f"{3 * len(rows)}{kind.code}", *itertools.chain(*rows)))
    out = device.buffer(bytes(given.size // 3))
    is_exact = kind.name == "double" or "-cl-fp32-correctly-rounded-divide-sqrt" in flags
    good = 0
    for i, (text, usual, judge) in enumerate(chosen):
        bound = usual + (kind.name == "double" and usual > 0.5)
        bound = 0.5 if is_exact and text in EXACT_IN_DOUBLE else bound
        device.run(program, f"k{i}", [out, given], [len(rows)], [64])
        count = 1 + ("y" in text.split("(")[-1]) + ("z" in text)
        results = memoryview(device.read(out)).cast(kind.code)
        error, row, got = max(
            (
                (kind.least_error(got, judge, row[:count]), row[:count], got)
                for row, got in zip(rows, results, strict=True)
            ),
            key=lambda each: each[0],
        )
        good += error <= bound
        if error > bound:
            print(f"{text} of {row} is {got}, {error:.3g} units from {float(judge(*row))}")
    print(f"{good} of {len(chosen)} functions hold their bounds")
    sys.exit(good != len(chosen))


if __name__ == "__main__":
    main()
