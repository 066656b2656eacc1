"""One process a file: validity, time, memory and module size on the corpus."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import chart
import peers
from framework import Context, Table, duration, megabytes, ratio
from harness import corpus, spirv
from harness.corpus import Unit
from measure import Measurement, Pipeline, measure

_OURS = "clc-compile"
_PEERS = {peers.CLANG_15: peers.clang_15, peers.CLANG_22: peers.clang_22}
_COMPILERS = (_OURS, *_PEERS)


@dataclass(frozen=True)
class _Result:
    cost: Measurement
    valid: bool
    size: int


# One unit's results, by compiler.
_Results = dict[str, _Result]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--projects",
        type=lambda text: text.split(","),
        default=corpus.PROJECTS,
        metavar="A,B",
        help=f"default: {','.join(corpus.PROJECTS)}",
    )
    parser.add_argument("--units", type=int, metavar="N", help="only the first N of each project")
    parser.add_argument("--hashcat-repeat", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the times as SVG")


def _measure_unit(context: Context, unit: Unit) -> _Results:
    outputs = {name: context.scratch / f"{index}.spv" for index, name in enumerate(_COMPILERS)}
    is_hashcat = unit.project == "hashcat"
    ours: list[str | Path] = [context.installed_compiler(), "--no-cache"]
    if is_hashcat:
        ours.append("--whole-program")
    ours += [*unit.options, unit.source, "-o", outputs[_OURS]]
    contenders: dict[str, Pipeline] = {_OURS: [ours]}
    contenders |= {name: pipeline(unit, outputs[name]) for name, pipeline in _PEERS.items()}
    repeat = context.options.hashcat_repeat if is_hashcat else None
    costs = context.compare(contenders, repeat, check=False)
    if not costs[_OURS].succeeded:
        raise SystemExit(f"error: {_OURS} failed on {unit.source}:\n{costs[_OURS].errors}")
    valid = {n: costs[n].succeeded and not spirv.validation_errors(outputs[n]) for n in costs}
    if not measure([[*ours, "--strip"]]).succeeded:
        raise SystemExit(f"error: {_OURS} --strip failed on {unit.source}")
    return {
        name: _Result(cost, valid[name], outputs[name].stat().st_size if cost.succeeded else 0)
        for name, cost in costs.items()
    }


def _comparison(
    title: str,
    heading: str,
    groups: dict[str, list[_Results]],
    summarize: Callable[[list[_Result]], float],
    show: Callable[[float], str],
    relate: Callable[[float, float], float],
) -> Table:
    """A peer is compared with us over the units that it translates, validly or not."""
    table = Table(title, ["Project", "Peer", "Units", _OURS, "Peer's", heading])
    for group, units in groups.items():
        for name in _PEERS:
            if shared := [unit for unit in units if unit[name].cost.succeeded]:
                ours, theirs = (summarize([unit[who] for unit in shared]) for who in (_OURS, name))
                figures = [show(ours), show(theirs), ratio(relate(ours, theirs))]
                table.rows.append([group, name, len(shared), *figures])
    return table


def _mean_seconds(results: list[_Result]) -> float:
    return geometric_mean(result.cost.seconds for result in results)


def _hashcat_against_clang_15(units: list[_Results]) -> Table:
    """That peer fails on hashcat only in its last step, so its time counts all the same."""
    ours, theirs = (_mean_seconds([unit[who] for unit in units]) for who in (_OURS, peers.CLANG_15))
    return Table(
        "hashcat, whether or not the peer writes a module",
        ["Units", _OURS, peers.CLANG_15, "Speed-up"],
        [[len(units), duration(ours), duration(theirs), ratio(theirs / ours)]],
    )


def _chart_bars(units: list[_Results]) -> dict[str, float]:
    """Over the units that all of the compilers translate; a peer that takes none has no bar."""
    names = [name for name in _COMPILERS if any(unit[name].cost.succeeded for unit in units)]
    shared = [unit for unit in units if all(unit[name].cost.succeeded for name in names)]
    return {name: _mean_seconds([unit[name] for unit in shared]) for name in names if shared}


def run(context: Context) -> Iterator[Table]:
    options = context.options
    if unknown := set(options.projects) - set(corpus.PROJECTS):
        raise SystemExit(f"error: the corpus has no project '{unknown.pop()}'")
    corpus.fetch(*options.projects)
    projects = {
        project: [_measure_unit(context, unit) for unit in corpus.units(project)[: options.units]]
        for project in options.projects
    }
    validity = Table("Modules that spirv-val accepts", ["Project", "Units", *_COMPILERS])
    for project, units in projects.items():
        counts = [sum(unit[name].valid for unit in units) for name in _COMPILERS]
        validity.rows.append([project, len(units), *counts])
    yield validity

    groups = dict(projects)
    if {"darktable", "ufo"} <= set(projects):
        groups["darktable and ufo"] = projects["darktable"] + projects["ufo"]
    yield _comparison(
        "Time a file at -O2, geometric mean (hashcat with --whole-program)",
        "Speed-up",
        groups,
        _mean_seconds,
        duration,
        lambda ours, theirs: theirs / ours,
    )
    if "hashcat" in projects:
        yield _hashcat_against_clang_15(projects["hashcat"])
    yield _comparison(
        "Peak memory of the largest process, geometric mean",
        "Ours / peer's",
        groups,
        lambda results: geometric_mean(result.cost.peak_bytes for result in results),
        megabytes,
        lambda ours, theirs: ours / theirs,
    )
    yield _comparison(
        "Total size of the modules, ours with --strip",
        "Ours / peer's",
        {**projects, "all": [unit for units in projects.values() for unit in units]},
        lambda results: sum(result.size for result in results),
        lambda size: f"{size / 1024:,.0f} KiB",
        lambda ours, theirs: ours / theirs,
    )
    if options.chart:
        bars = {project: _chart_bars(units) for project, units in projects.items()}
        options.chart.write_text(chart.durations("Time to compile one file", bars, _OURS))
