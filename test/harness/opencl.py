"""A thin binding of the OpenCL calls that run a kernel. Objects live until the process ends."""

import ctypes
import shutil
import sys
from collections.abc import Mapping, Sequence
from ctypes import byref, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness import ptx

DEVICE_TYPE_ALL = 0xFFFFFFFF
DEVICE_IMAGE_SUPPORT = 0x1016
DEVICE_NAME = 0x102B
DEVICE_EXTENSIONS = 0x1030
DEVICE_IL_VERSION = 0x105B
KERNEL_NUM_ARGS = 0x1191
KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196
KERNEL_ARG_ACCESS_QUALIFIER = 0x1197
KERNEL_ARG_TYPE_NAME = 0x1198
KERNEL_ARG_TYPE_QUALIFIER = 0x1199
KERNEL_ARG_NAME = 0x119A
PLATFORM_NAME = 0x0902
PROGRAM_BUILD_LOG = 0x1183
PROFILING_COMMAND_START = 0x1282
PROFILING_COMMAND_END = 0x1283
QUEUE_PROPERTIES = 0x1093
QUEUE_PROFILING_ENABLE = 1 << 1
QUEUE_DEFAULT_ON_DEVICE = 1 << 0 | 1 << 2 | 1 << 3
MEM_READ_WRITE = 1 << 0
MEM_COPY_HOST_PTR = 1 << 5
CHANNEL_ORDER_RGBA = 0x10B5
IMAGE_TYPE_BY_DIMENSIONS = {1: 0x10F4, 2: 0x10F1, 3: 0x10F2}
IMAGE_ARRAY_TYPE_BY_SIDES = {2: 0x10F5, 3: 0x10F3}
IMAGE_TYPE_OF_BUFFER = 0x10F6


class OpenCLError(Exception):
    """A call failed; the message has its name and code, or the build log."""


@cache
def _loader() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libOpenCL.so.1")
    except OSError as error:
        raise OpenCLError(str(error)) from error


def _call(name: str, *args: object) -> None:
    if status := getattr(_loader(), name)(*args):
        raise OpenCLError(f"{name} failed with {status}")


def _create(name: str, *args: object) -> c_void_p:
    function = getattr(_loader(), name)
    function.restype = c_void_p
    status = c_int32()
    handle = function(*args, byref(status))
    if status.value:
        raise OpenCLError(f"{name} failed with {status.value}")
    return c_void_p(handle)


def _query(name: str, *args: object) -> bytes:
    size = c_size_t()
    _call(name, *args, c_size_t(0), None, byref(size))
    value = ctypes.create_string_buffer(size.value)
    _call(name, *args, size, value, None)
    return value.raw


def _query_text(name: str, *args: object) -> str:
    return _query(name, *args).rstrip(b"\0").decode(errors="replace")


def _sizes(values: Sequence[int]) -> "ctypes.Array[c_size_t]":
    return (c_size_t * len(values))(*values)


class _ImageDescription(ctypes.Structure):
    _fields_ = (
        ("type", c_uint32),
        ("extent", c_size_t * 3),
        ("array_size_and_pitches", c_size_t * 3),
        ("levels_and_samples", c_uint32 * 2),
        ("buffer", c_void_p),
    )


@dataclass(frozen=True)
class Memory:
    """A buffer, or an image if it has an extent."""

    handle: c_void_p
    size: int
    extent: tuple[int, ...] | None = None


@dataclass(frozen=True)
class LocalMemory:
    size: int


# Bytes are passed by value; a bare handle is a sampler, a pipe or a null pointer.
Argument = bytes | Memory | LocalMemory | c_void_p


class Device:
    """The first device of the first platform, which OCL_ICD_VENDORS selects."""

    def __init__(self) -> None:
        self._platform, self._id = c_void_p(), c_void_p()
        _call("clGetPlatformIDs", 1, byref(self._platform), None)
        _call("clGetDeviceIDs", self._platform, c_uint64(DEVICE_TYPE_ALL), 1, byref(self._id), None)
        self._context = _create("clCreateContext", None, 1, byref(self._id), None, None)
        self._queue = _create(
            "clCreateCommandQueue", self._context, self._id, c_uint64(QUEUE_PROFILING_ENABLE)
        )

    def platform_name(self) -> str:
        return _query_text("clGetPlatformInfo", self._platform, PLATFORM_NAME)

    def text_info(self, key: int) -> str:
        """Empty for a key that is newer than the device."""
        try:
            return _query_text("clGetDeviceInfo", self._id, key)
        except OpenCLError:
            return ""

    def has_images(self) -> bool:
        return any(_query("clGetDeviceInfo", self._id, DEVICE_IMAGE_SUPPORT))

    def build_source(self, source: bytes, options: str = "") -> c_void_p:
        text = ctypes.c_char_p(source)
        program = _create("clCreateProgramWithSource", self._context, 1, byref(text), None)
        return self._build(program, options)

    def build_spirv(
        self, module: bytes, options: str = "", constants: Mapping[int, bytes] | None = None
    ) -> c_void_p:
        if ptx.is_selected():
            try:
                return self.build_binary(ptx.from_spirv(module, options, constants or {}))
            except ValueError as error:
                raise OpenCLError(str(error)) from None
        program = _create("clCreateProgramWithIL", self._context, module, c_size_t(len(module)))
        for key, value in (constants or {}).items():
            _call("clSetProgramSpecializationConstant", program, key, c_size_t(len(value)), value)
        return self._build(program, options)

    def build_binary(self, binary: bytes, options: str = "") -> c_void_p:
        given = byref(self._id), _sizes([len(binary)]), byref(ctypes.c_char_p(binary))
        program = _create("clCreateProgramWithBinary", self._context, 1, *given, None)
        return self._build(program, options)

    def build_container(self, container: bytes, options: str = "") -> c_void_p:
        """Its first module, through the runtime library that lies beside the commands."""
        tools = Path(str(shutil.which("clc-compile"))).parent
        runtime = ctypes.CDLL(str(tools / "../lib/libclc-runtime.so.1"))
        runtime.clc_program_log.restype = ctypes.c_char_p
        runtime.clc_program_handle.restype = c_void_p
        pack, program = c_void_p(), c_void_p()
        if runtime.clc_pack_open_memory(container, c_size_t(len(container)), byref(pack), None):
            raise OpenCLError("the container can't be opened")
        runtime.clc_program_create(pack, 0, byref(program))
        if runtime.clc_program_build(program, self._context, self._id, options.encode()):
            raise OpenCLError(runtime.clc_program_log(program).decode(errors="replace"))
        return c_void_p(runtime.clc_program_handle(program))

    def _build(self, program: c_void_p, options: str) -> c_void_p:
        try:
            _call("clBuildProgram", program, 1, byref(self._id), options.encode(), None, None)
        except OpenCLError as error:
            log = _query_text("clGetProgramBuildInfo", program, self._id, PROGRAM_BUILD_LOG)
            raise OpenCLError(f"{error}\n{log}") from None
        return program

    def buffer(self, contents: bytes) -> Memory:
        flags, size = c_uint64(MEM_READ_WRITE | MEM_COPY_HOST_PTR), len(contents)
        handle = _create("clCreateBuffer", self._context, flags, c_size_t(size), contents)
        return Memory(handle, size)

    def rgba_image(
        self, channel_type: int, extent: Sequence[int], contents: bytes, is_array: bool = False
    ) -> Memory:
        """The last side of an array is its number of layers."""
        flags = c_uint64(MEM_READ_WRITE | MEM_COPY_HOST_PTR)
        layout = (c_uint32 * 2)(CHANNEL_ORDER_RGBA, channel_type)
        padded = (*extent, 1, 1)[:3]
        shape = _ImageDescription(IMAGE_TYPE_BY_DIMENSIONS[len(extent)], _sizes(padded))
        if is_array:
            shape.type = IMAGE_ARRAY_TYPE_BY_SIDES[len(extent)]
            shape.array_size_and_pitches[0] = extent[-1]
        handle = _create("clCreateImage", self._context, flags, layout, byref(shape), contents)
        return Memory(handle, len(contents), padded)

    def rgba_image_of(self, channel_type: int, width: int, buffer: Memory) -> Memory:
        layout = (c_uint32 * 2)(CHANNEL_ORDER_RGBA, channel_type)
        shape = _ImageDescription(IMAGE_TYPE_OF_BUFFER, _sizes((width, 1, 1)), buffer=buffer.handle)
        flags = c_uint64(MEM_READ_WRITE)
        handle = _create("clCreateImage", self._context, flags, layout, byref(shape), None)
        return Memory(handle, buffer.size, (width, 1, 1))

    def sampler(self, normalized: bool, addressing: int, filtering: int) -> c_void_p:
        return _create("clCreateSampler", self._context, normalized, addressing, filtering)

    def pipe(self, packet_size: int, packets: int) -> c_void_p:
        return _create("clCreatePipe", self._context, c_uint64(0), packet_size, packets, None)

    def create_default_device_queue(self) -> None:
        properties = (c_uint64 * 3)(QUEUE_PROPERTIES, QUEUE_DEFAULT_ON_DEVICE, 0)
        _create("clCreateCommandQueueWithProperties", self._context, self._id, properties)

    def run(
        self,
        program: c_void_p,
        name: str,
        arguments: Sequence[Argument],
        global_size: Sequence[int],
        local_size: Sequence[int] | None = None,
        offset: Sequence[int] | None = None,
    ) -> float:
        """Runs a kernel to its end and returns the seconds that it took on the device."""
        kernel = _create("clCreateKernel", program, name.encode())
        for index, argument in enumerate(arguments):
            try:
                _call("clSetKernelArg", kernel, index, *_size_and_address(argument))
            except OpenCLError as error:
                raise OpenCLError(f"argument {index} of {name}: {error}") from None
        event = c_void_p()
        sizes = (each and _sizes(each) for each in (offset, global_size, local_size))
        ranges = (len(global_size), *sizes)
        _call("clEnqueueNDRangeKernel", self._queue, kernel, *ranges, 0, None, byref(event))
        _call("clFinish", self._queue)
        start, end = (
            c_uint64.from_buffer_copy(_query("clGetEventProfilingInfo", event, key)).value
            for key in (PROFILING_COMMAND_START, PROFILING_COMMAND_END)
        )
        return (end - start) * 1e-9

    def read(self, memory: Memory) -> bytes:
        contents = ctypes.create_string_buffer(memory.size)
        zero = c_size_t(0)
        region: tuple[object, ...] = (zero, c_size_t(memory.size))
        if memory.extent:
            region = (_sizes((0, 0, 0)), _sizes(memory.extent), zero, zero)
        name = "clEnqueueReadImage" if memory.extent else "clEnqueueReadBuffer"
        _call(name, self._queue, memory.handle, True, *region, contents, 0, None, None)
        return contents.raw


@dataclass(frozen=True)
class ArgumentInfo:
    name: str
    type_name: str
    address: int
    access: int
    qualifiers: int


def argument_info(program: c_void_p, kernel_name: str) -> list[ArgumentInfo]:
    """What clGetKernelArgInfo says of a program that was built with -cl-kernel-arg-info."""
    kernel = _create("clCreateKernel", program, kernel_name.encode())

    def number(name: str, *args: object) -> int:
        return int.from_bytes(_query(name, kernel, *args), sys.byteorder)

    return [
        ArgumentInfo(
            _query_text("clGetKernelArgInfo", kernel, index, KERNEL_ARG_NAME),
            _query_text("clGetKernelArgInfo", kernel, index, KERNEL_ARG_TYPE_NAME),
            number("clGetKernelArgInfo", index, KERNEL_ARG_ADDRESS_QUALIFIER),
            number("clGetKernelArgInfo", index, KERNEL_ARG_ACCESS_QUALIFIER),
            number("clGetKernelArgInfo", index, KERNEL_ARG_TYPE_QUALIFIER),
        )
        for index in range(number("clGetKernelInfo", KERNEL_NUM_ARGS))
    ]


def _size_and_address(argument: Argument) -> tuple[c_size_t, object]:
    if isinstance(argument, bytes):
        return c_size_t(len(argument)), argument
    if isinstance(argument, LocalMemory):
        return c_size_t(argument.size), None
    handle = argument.handle if isinstance(argument, Memory) else argument
    return c_size_t(ctypes.sizeof(handle)), byref(handle)
