"""One process a file, to PTX and to Vulkan: time and memory on darktable and ufo."""

from collections.abc import Iterator
from statistics import geometric_mean

import peers
from framework import Context, Table, duration, ratio
from harness import corpus
from harness.corpus import Unit
from measure import Measurement, Pipeline

_PROJECTS = ("darktable", "ufo")
_FORMS = {"PTX": "--emit-ptx", "Vulkan": "--emit-vulkan"}


def _measure(context: Context, unit: Unit) -> dict[str, Measurement]:
    output = context.scratch / "output"
    contenders: dict[str, Pipeline] = {
        form: [
            [
                context.installed_compiler(),
                "--no-cache",
                flag,
                *unit.options,
                unit.source,
                "-o",
                output,
            ]
        ]
        for form, flag in _FORMS.items()
    }
    contenders[peers.LIBCLC] = peers.clang_15_with_libclc(unit, output)
    costs = context.compare(contenders, check=False)
    for form in _FORMS:
        if not costs[form].succeeded:
            raise SystemExit(f"error: {unit.source} gives no {form}:\n{costs[form].errors}")
    return costs


def run(context: Context) -> Iterator[Table]:
    corpus.fetch(*_PROJECTS)
    groups = {name: [_measure(context, unit) for unit in corpus.units(name)] for name in _PROJECTS}
    groups[" and ".join(_PROJECTS)] = [unit for units in groups.values() for unit in units]
    table = Table(
        f"Against {peers.LIBCLC}, which writes PTX: geometric means over the units that it takes",
        ["Project", "Output", "Units", "Ours", "Peer's", "Speed-up", "Memory"],
    )
    for group, all_units in groups.items():
        units = [unit for unit in all_units if unit[peers.LIBCLC].succeeded]
        for form in _FORMS:
            ours, theirs = (
                geometric_mean(unit[who].seconds for unit in units) for who in (form, peers.LIBCLC)
            )
            memory = geometric_mean(
                unit[form].peak_bytes / unit[peers.LIBCLC].peak_bytes for unit in units
            )
            figures = [duration(ours), duration(theirs), ratio(theirs / ours), ratio(memory)]
            table.rows.append([group, form, len(units), *figures])
    yield table
