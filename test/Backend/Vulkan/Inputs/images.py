"""Reads and writes images of every shape with every sampler, and compares with OpenCL's formulas.

Each sampler is tried as a literal and as an argument.
"""

import itertools
import math
import struct
import subprocess
import sys
from pathlib import Path
from random import Random

from harness import opencl

# The sides, and whether the last counts layers.
SHAPES = {
    "image1d_t": ((5,), False),
    "image2d_t": ((5, 3), False),
    "image3d_t": ((5, 3, 6), False),
    "image1d_array_t": ((5, 3), True),
    "image2d_array_t": ((5, 3, 6), True),
    "image1d_buffer_t": ((5,), False),
}
# The channel's type in the API and in Python, by the functions' suffix.
CHANNELS = {"f": ("float", 0x10DE, "f"), "i": ("int", 0x10D9, "i"), "ui": ("uint", 0x10DC, "I")}
ADDRESSING = ("NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT")
POINTS = 24


def samplers(suffix):
    """Addressing, whether it is normalised, whether it is linear, and the coordinates' type."""
    for mode, is_normalised, is_linear in itertools.product(ADDRESSING, (0, 1), (0, 1)):
        is_plain = mode == "CLAMP" and not is_linear
        if (is_normalised or "REPEAT" not in mode) and (suffix == "f" or is_plain):
            yield mode, is_normalised, is_linear, "float"
            if not is_normalised and not is_linear:
                yield mode, 0, 0, "int"


def pixel(place, suffix):
    number = sum(index * 8**side for side, index in enumerate(place)) + 1
    return [number, -number if suffix != "ui" else 2**31 + number, 2 * number, 7]


def taps(coordinate, size, mode, is_normalised, is_linear):
    """The indices along one side, with their weights. None is the border."""
    position = coordinate * size if is_normalised else coordinate
    low = math.floor(position - 0.5 * is_linear)
    weight = position - 0.5 - low if is_linear else 0
    for index, share in ((low, 1 - weight), (low + 1, weight)):
        folded = index % (2 * size)
        inside = {
            "REPEAT": index % size,
            "MIRRORED_REPEAT": min(folded, 2 * size - 1 - folded),
            "CLAMP": index if 0 <= index < size else None,
        }
        yield inside.get(mode, min(max(index, 0), size - 1)), share


def sampled(point, shape, sampler, suffix):
    sides, is_array = shape
    each = [list(taps(point[i], side, *sampler[:3])) for i, side in enumerate(sides)]
    if is_array:
        each[-1] = [(min(max(round(point[len(sides) - 1]), 0), sides[-1] - 1), 1)]
    total = [0] * 4
    for corner in itertools.product(*each):
        place, shares = zip(*corner, strict=True)
        if None not in place:
            total = [
                t + math.prod(shares) * c for t, c in zip(total, pixel(place, suffix), strict=True)
            ]
    return total


def points_for(shape, sampler, random):
    """A quarter of a pixel off its middle, so that no rounding decides."""
    (sides, is_array), (mode, is_normalised, _, kind) = shape, sampler
    for _ in range(POINTS):
        point = [0.0] * 4
        for i, side in enumerate(sides):
            is_layer = is_array and i == len(sides) - 1
            index = random.randint(-7, 12) if mode != "NONE" else random.randrange(side - 1)
            position = index + (0.75 if kind == "float" else 0)
            point[i] = position / side if is_normalised and not is_layer else position
        yield point


def coordinates(sides, kind):
    lanes = {1: ("", ".x"), 2: ("2", ".xy"), 3: ("4", "")}[len(sides)]
    return f"convert_{kind}{lanes[0]}(points[id]{lanes[1]})"


def literal(sampler):
    mode, is_normalised, is_linear, _ = sampler
    return (
        f"CLK_ADDRESS_{mode} | CLK_NORMALIZED_COORDS_{'TRUE' if is_normalised else 'FALSE'}"
        f" | CLK_FILTER_{'LINEAR' if is_linear else 'NEAREST'}"
    )


def source_of(name, suffix):
    sides, channel = SHAPES[name][0], CHANNELS[suffix][0]
    start = f"(global {channel}4 *out, global float4 *points, {name} image"
    body = "{ size_t id = get_global_id(0); "
    whole = coordinates(sides, "int")
    text = (
        f"kernel void copy{start}, write_only {name} to) {body}"
        f"write_image{suffix}(to, {whole}, out[id] = read_image{suffix}(image, {whole})); }}\n"
    )
    for i, sampler in enumerate(samplers(suffix) if "buffer" not in name else ()):
        read = f"out[id] = read_image{suffix}(image, s, {coordinates(sides, sampler[3])}); }}\n"
        text += (
            f"kernel void literal{i}{start}) {body}const sampler_t s = {literal(sampler)}; {read}"
        )
        text += f"kernel void given{i}{start}, sampler_t s) {body}{read}"
    return text


def check(device, stem, name, suffix):
    """Yields for each kernel what is wrong, or None."""
    module = stem.with_suffix(".vulkan")
    command = ["clc-compile", "-cl-std=CL2.0", "--emit-vulkan", *sys.argv[2:], "-", "-o", module]
    subprocess.run(command, input=source_of(name, suffix), text=True, check=True)
    program = device.build_binary(module.read_bytes())
    shape, (_, channel, code) = SHAPES[name], CHANNELS[suffix]
    sides, is_array = shape
    places = [place[::-1] for place in itertools.product(*map(range, sides[::-1]))]
    contents = b"".join(struct.pack(f"4{code}", *pixel(place, suffix)) for place in places)

    def make(data):
        if "buffer" in name:
            return device.rgba_image_of(channel, sides[0], device.buffer(data))
        return device.rgba_image(channel, sides, data, is_array)

    def run(kernel, points, *rest):
        out = device.buffer(bytes(16 * len(points)))
        given = device.buffer(b"".join(struct.pack("4f", *(*p, 0, 0, 0)[:4]) for p in points))
        device.run(program, kernel, [out, given, *rest], [len(points)])
        return device.read(out)

    image, copy = make(contents), make(bytes(len(contents)))
    is_copied = run("copy", places, image, copy) == contents == device.read(copy)
    yield None if is_copied else f"{name} of {suffix} is not copied"
    for i, sampler in enumerate(samplers(suffix) if "buffer" not in name else ()):
        points = list(points_for(shape, sampler, Random(i)))
        wanted = [c for point in points for c in sampled(point, shape, sampler, suffix)]
        given = device.sampler(
            sampler[1], 0x1130 + ADDRESSING.index(sampler[0]), 0x1140 + sampler[2]
        )
        for kernel, rest in ((f"literal{i}", []), (f"given{i}", [given])):
            got = memoryview(run(kernel, points, image, *rest)).cast(code)
            error = max(abs(a - b) for a, b in zip(got, wanted, strict=True))
            yield (
                f"{name} of {suffix}, {kernel}, {sampler}: off by {error}" if error > 0.1 else None
            )


def main():
    device, stem = opencl.Device(), Path(sys.argv[1])
    results = [
        r for name in SHAPES for suffix in CHANNELS for r in check(device, stem, name, suffix)
    ]
    print(
        *filter(None, results),
        f"{results.count(None)} of {len(results)} kernels are right",
        sep="\n",
    )
    sys.exit(any(results))


if __name__ == "__main__":
    main()
