"""clc-reflect beside spirv-dis, on real modules and on up to 10,000 kernels."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from framework import Context, Table, duration, peer, ratio
from harness import corpus

_KERNEL = """
typedef struct {{ uint count; float3 tint; }} Params{0};
kernel void kernel{0}(global const float *restrict in, global float *out, Params{0} params) {{
  size_t i = get_global_id(0);
  out[i] = in[i] * params.tint.x + {0};
}}
"""
_KERNELS_PER_SOURCE = 100


def _generate(context: Context, kernels: int) -> Path:
    """Links many small sources, because the translator is slow on one large one."""
    sources = []
    for first in range(0, kernels, _KERNELS_PER_SOURCE):
        numbers = range(first, min(first + _KERNELS_PER_SOURCE, kernels))
        sources.append(context.scratch / f"from{first}.cl")
        sources[-1].write_text("".join(map(_KERNEL.format, numbers)))
    module = context.scratch / f"{kernels}.spv"
    subprocess.run([context.tool("clc-compile"), "--no-cache", *sources, "-o", module], check=True)
    return module


def run(context: Context) -> Iterator[Table]:
    corpus.fetch("darktable")
    units = corpus.units("darktable")
    real = corpus.compile_units(units, context.scratch / "real", (), context.tool("clc-compile"))
    inputs = {f"darktable, {len(real)} modules": list(real.values())}
    for kernels in (1, 100, 1000, 10000):
        inputs[f"{kernels:,} kernel{'s' * (kernels > 1)}"] = [_generate(context, kernels)]

    # Without --raw-id, spirv-dis takes minutes to make the repeated names of 10,000 kernels unique.
    disassembler = [peer("spirv-dis"), "--raw-id"]
    tool = context.tool("clc-reflect")
    table = Table("Reflection", ["Input", "Table", "JSON", "spirv-dis --raw-id", "Against JSON"])
    for title, modules in inputs.items():
        times = context.compare(
            {
                "table": [[tool, module] for module in modules],
                "json": [[tool, "--json", module] for module in modules],
                "spirv-dis": [[*disassembler, module] for module in modules],
            }
        )
        speedup = ratio(times["spirv-dis"].seconds / times["json"].seconds)
        table.rows.append([title, *(duration(each.seconds) for each in times.values()), speedup])
    yield table
