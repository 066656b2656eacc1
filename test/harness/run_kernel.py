"""Builds a module, a container, PTX or source, runs a kernel and prints its buffers and images.

Each ARGUMENT is one of:
  int:5  float4:1,2,3,4     a value; a single number fills a vector
  char:1/float4:0/int:2     a struct, by value, with its fields in order
  int[8]                    a buffer of zeros
  int[8]:1,2  int[]:1,2,3   a buffer; the numbers repeat until it is full
  float4[8]:iota            a buffer of 0, 1, 2, ...
  null                      a null pointer
  local:256                 bytes of local memory
  image:4x4:float[:NUMBERS] an RGBA image of 1 to 3 dimensions, filled as a buffer is
  sampler:linear,repeat,normalized   the defaults are nearest, clamp_to_edge, not normalized
  pipe:4x16                 a pipe of 16 packets of 4 bytes

A PROGRAM whose name ends in .ptx or .vulkan goes to the driver as a binary.

The output has a line for each buffer and image, such as "arg0: 1 2 3".
"""

import argparse
import itertools
import math
import re
import struct
import sys
from ctypes import c_void_p
from dataclasses import dataclass
from pathlib import Path

from harness import opencl

_FORMATS = dict(
    zip(
        ["bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"],
        "BbBhHiIqQ",
        strict=True,
    ),
    half="e",
    float="f",
    double="d",
)
_FLOAT_DIGITS = {"e": 4, "f": 7, "d": 15}
_CHANNEL_TYPES = {
    "char": 0x10D7,
    "short": 0x10D8,
    "int": 0x10D9,
    "uchar": 0x10DA,
    "ushort": 0x10DB,
    "uint": 0x10DC,
    "half": 0x10DD,
    "float": 0x10DE,
}
_ADDRESSING = {
    "none": 0x1130,
    "clamp_to_edge": 0x1131,
    "clamp": 0x1132,
    "repeat": 0x1133,
    "mirrored_repeat": 0x1134,
}
_FILTERS = {"nearest": 0x1140, "linear": 0x1141}


@dataclass(frozen=True)
class _Type:
    """A scalar or a vector; `lanes` counts the padding of a three-element vector."""

    scalar: str
    lanes: int = 1

    @staticmethod
    def parse(name: str) -> "_Type":
        scalar = name.rstrip("0123456789")
        lanes = int(name[len(scalar) :] or 1)
        return _Type(_FORMATS[scalar], 4 if lanes == 3 else lanes)

    def pack(self, numbers: str, count: int | None = 1) -> bytes:
        convert = float if self.scalar in _FLOAT_DIGITS else lambda text: int(text, 0)
        words = (numbers or "0").split(",")
        total = len(words) if count is None else count * self.lanes
        if len(words) > total:
            raise ValueError("too many numbers")
        source = map(str, itertools.count()) if numbers == "iota" else itertools.cycle(words)
        values = map(convert, itertools.islice(source, total))
        return struct.pack(f"<{total}{self.scalar}", *values)

    def show(self, data: bytes, in_hex: bool) -> str:
        if in_hex:
            size = struct.calcsize(f"<{self.scalar}")
            return " ".join(data[at : at + size][::-1].hex() for at in range(0, len(data), size))
        style = f".{_FLOAT_DIGITS[self.scalar]}g" if self.scalar in _FLOAT_DIGITS else "d"
        return " ".join(format(v, style) for (v,) in struct.iter_unpack(f"<{self.scalar}", data))


def _pack_value(text: str) -> bytes:
    fields = [field.split(":") for field in text.split("/")]
    packed = [_Type.parse(name).pack(numbers) for name, numbers in fields]
    data = b""
    for field in packed:
        data += bytes(-len(data) % len(field)) + field
    return data + bytes(-len(data) % max(map(len, packed)))


def _make_sampler(device: opencl.Device, words: list[str]) -> c_void_p:
    if unknown := set(words) - {*_ADDRESSING, *_FILTERS, "normalized", ""}:
        raise ValueError(f"unknown sampler setting {unknown.pop()}")
    addressing = next((word for word in words if word in _ADDRESSING), "clamp_to_edge")
    filtering = "linear" if "linear" in words else "nearest"
    return device.sampler("normalized" in words, _ADDRESSING[addressing], _FILTERS[filtering])


def _make_argument(device: opencl.Device, text: str) -> tuple[opencl.Argument, _Type | None]:
    """The argument, and the type to print it as."""
    kind, _, rest = text.partition(":")
    if kind == "null":
        return c_void_p(), None
    if kind == "local":
        return opencl.LocalMemory(int(rest)), None
    if kind == "sampler":
        return _make_sampler(device, rest.split(",")), None
    if kind == "pipe":
        return device.pipe(*map(int, rest.split("x"))), None
    if kind == "image":
        shape, channel, numbers = f"{rest}:".split(":")[:3]
        extent = [int(side) for side in shape.split("x")]
        pixel = _Type(_FORMATS[channel], 4)
        contents = pixel.pack(numbers, math.prod(extent))
        return device.rgba_image(_CHANNEL_TYPES[channel], extent, contents), pixel
    if buffer := re.fullmatch(r"(\w+)\[(\d*)\]", kind):
        element = _Type.parse(buffer[1])
        return device.buffer(element.pack(rest, int(buffer[2]) if buffer[2] else None)), element
    return _pack_value(text), None


def _size_list(text: str) -> list[int]:
    return [int(size) for size in text.split(",")]


def _constant(text: str) -> tuple[int, bytes]:
    key, value = text.split("=")
    return int(key), _pack_value(value)


def _parse_command_line() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="run-kernel", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("program", type=Path)
    add("kernels", help="a name, or several with commas, to run in turn on the same arguments")
    add("arguments", nargs="*", metavar="ARGUMENT")
    add("--global", dest="global_size", type=_size_list, default=[1], metavar="X[,Y[,Z]]")
    add("--local", dest="local_size", type=_size_list, metavar="X[,Y[,Z]]")
    add("--offset", type=_size_list, metavar="X[,Y[,Z]]")
    add("--options", default="", help="for clBuildProgram, as in --options=-DN=4")
    add("--spec-constant", type=_constant, action="append", default=[], metavar="ID=TYPE:VALUE")
    add("--device-queue", action="store_true", help="create the queue that enqueue_kernel needs")
    add("--hex", action="store_true", help="print the bits of each number")
    return parser.parse_intermixed_args()


def _run(options: argparse.Namespace) -> None:
    device = opencl.Device()
    contents = options.program.read_bytes()
    if options.program.suffix in (".cl", ".clcpp"):
        program = device.build_source(contents, options.options)
    elif options.program.suffix in (".ptx", ".vulkan"):
        program = device.build_binary(contents, options.options)
    elif options.program.suffix == ".clpack":
        program = device.build_container(contents, options.options)
    else:
        program = device.build_spirv(contents, options.options, dict(options.spec_constant))
    if options.device_queue:
        device.create_default_device_queue()
    made = []
    for text in options.arguments:
        try:
            made.append(_make_argument(device, text))
        except (KeyError, ValueError, struct.error) as error:
            sys.exit(f"run-kernel: error: bad argument '{text}': {error}")
    arguments = [argument for argument, _ in made]
    for kernel in options.kernels.split(","):
        sizes = options.global_size, options.local_size, options.offset
        device.run(program, kernel, arguments, *sizes)
    for index, (argument, element) in enumerate(made):
        if element and isinstance(argument, opencl.Memory):
            print(f"arg{index}: {element.show(device.read(argument), options.hex)}")


def main() -> None:
    try:
        _run(_parse_command_line())
    except (opencl.OpenCLError, OSError) as error:
        sys.exit(f"run-kernel: error: {error}")
