"""How time and memory grow with ten times the input, for shapes that strain some stage."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from framework import Context, Table, duration, megabytes, peer, ratio
from measure import Pipeline

_TABLE_ELEMENTS_A_MEGABYTE = 1 << 18


def _kernel(*parts: Iterator[str]) -> str:
    lines = "\n".join(line for part in parts for line in part)
    return f"kernel void run(global int *v) {{\n{lines}\n}}\n"


def many_ifs(count: int) -> str:
    return _kernel(f"if (v[{n}] > {n}) v[{n + 1}] += {n};" for n in range(count))


def _statements(count: int) -> str:
    return _kernel(f"v[{n}] = v[{n + 1}] * {n} + v[{n // 2}];" for n in range(count))


def _struct(count: int) -> str:
    return (
        f"typedef struct {{ int values[{count}]; }} Block;\n"
        "Block changed(Block block, int at) { block.values[at]++; return block; }\n"
        "kernel void run(global Block *v, int at) { v[1] = changed(v[0], at); }\n"
    )


def _locals(count: int) -> str:
    return _kernel(
        (f"int x{n} = 0;" for n in range(count)),
        (f"if (v[{n}] > {n}) x{n} = v[{n + 1}];" for n in range(count)),
        (f"v[{n}] = x{n};" for n in range(count)),
    )


def _functions(count: int) -> str:
    functions = "".join(f"int f{n}(int x) {{ return x * {n} + 1; }}\n" for n in range(count))
    return functions + _kernel(f"v[{n}] = f{n}(v[{n + 1}]);" for n in range(count))


def _table(count: int) -> str:
    elements = ",\n".join(f"{n * 2654435761 % 2**32}u" for n in range(count))
    return f"constant uint table[] = {{{elements}}};\n" + _kernel(iter(["*v = table[*v];"]))


def _variables(count: int) -> str:
    return "".join(
        f"constant int scale{n}[] = {{{n}, 1}};\n"
        f"kernel void k{n}(global int *v) {{ v[get_global_id(0)] *= scale{n}[*v]; }}\n"
        for n in range(count)
    )


@dataclass(frozen=True)
class _Shape:
    title: str
    source: Callable[[int], str]
    count: int
    options: Sequence[str] = ()


_FORMS = {"spirv": [], "ptx": ["--emit-ptx"], "vulkan": ["--emit-vulkan"]}
_SHAPES = {
    "statements": _Shape("Loads and stores in one block", _statements, 1000),
    "struct": _Shape("Integers in a struct that is passed by value", _struct, 1000),
    "ifs": _Shape("`if`s in one function, at `-O0`", many_ifs, 1500, ["-O0"]),
    "locals": _Shape("Locals, each set under an `if` and live to the end", _locals, 1000),
    "functions": _Shape("Small functions called from one kernel", _functions, 1500),
    "table": _Shape("Elements of a `constant uint` table", _table, _TABLE_ELEMENTS_A_MEGABYTE),
    "variables": _Shape(
        "Kernels with a variable each, for SPIR-V 1.4", _variables, 500, ["--spirv-version=1.4"]
    ),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shapes", nargs="+", choices=_SHAPES, default=_SHAPES, metavar="NAME")
    parser.add_argument("--form", choices=_FORMS, default="spirv", help="default: spirv")


def _write(source: Path, shape: _Shape, count: int) -> None:
    source.write_text(shape.source(count))


def _compile(context: Context, shape: _Shape, count: int) -> tuple[Path, Pipeline]:
    source = context.scratch / f"{count}.cl"
    # A child's peak memory is at least its parent's, so the text is made in another process.
    with ProcessPoolExecutor(1) as process:
        process.submit(_write, source, shape, count).result()
    flags: list[str | Path] = ["--no-cache", *shape.options, "-o", source.with_suffix(".out")]
    flags += _FORMS[context.options.form]
    return source, [[context.tool("clc-compile"), *flags, source]]


def _table_against_clang(context: Context) -> Table:
    source, ours = _compile(context, _SHAPES["table"], _TABLE_ELEMENTS_A_MEGABYTE)
    parse: Pipeline = [[peer("clang-15"), "--target=spir64", "-fsyntax-only", source]]
    costs = context.compare({"ours": ours, "parse": parse})
    compiled, parsed = costs["ours"].seconds, costs["parse"].seconds
    row = [duration(compiled), duration(parsed), ratio(compiled / parsed)]
    return Table("A table of 1 MB", ["clc-compile", "clang 15 -fsyntax-only", "Ratio"], [row])


def run(context: Context) -> Iterator[Table]:
    table = Table(
        "Ten times the input",
        ["Input", "N", "Time for N", "For 10 N", "Growth", "Memory for 10 N", "Growth"],
    )
    for shape in (_SHAPES[name] for name in context.options.shapes):
        counts = (shape.count, 10 * shape.count)
        contenders = {str(count): _compile(context, shape, count)[1] for count in counts}
        small, large = context.compare(contenders).values()
        time = [
            *map(duration, (small.seconds, large.seconds)),
            ratio(large.seconds / small.seconds),
        ]
        memory = [megabytes(large.peak_bytes), ratio(large.peak_bytes / small.peak_bytes)]
        table.rows.append([shape.title, f"{shape.count:,}", *time, *memory])
    yield table
    if "table" in context.options.shapes and context.options.form == "spirv":
        yield _table_against_clang(context)
