"""An application that knows nothing of clc-tools. It launches each kernel on 4 work-items.

An argument's name decides its value. `n` is 16, `scratch` has 32 bytes of local memory, `null` is a
null pointer, `part` a sub-buffer of 32 bytes, `svm` points to the last 48 bytes of 64, and `image`
is 4 by 2 pixels. Any other is a buffer with the ints 0 to 15, which are printed afterwards.
"""

import argparse
import ctypes
import os
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path

cl = ctypes.CDLL("libOpenCL.so.1")
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("source", type=Path)
parser.add_argument("kernels", nargs="+")
parser.add_argument("--options", default="")
parser.add_argument("--repeat", type=int, default=1)
parser.add_argument("--module", type=Path, help="SPIR-V that stands for the source")
parser.add_argument("--keep", type=Path, help="a cache of its own for the program's binary")
parser.add_argument("--link", action="store_true", help="compile and link in two steps")
parser.add_argument("--timed", action="store_true", help="make a queue that has profiling")
parser.add_argument("--events", action="store_true", help="print what the queue and events say")
parser.add_argument("--kill", action="store_true", help="skip the exit handlers")
settings = parser.parse_args()
POINTER = c_size_t(ctypes.sizeof(c_void_p))


def call(name, *arguments):
    code = getattr(cl, name)(*arguments)
    assert code == 0, (name, code)


def create(name, *arguments):
    function, code = getattr(cl, name), c_int()
    function.restype = c_void_p
    return c_void_p(function(*arguments, byref(code)))


def ask(name, *arguments):
    size, value = c_size_t(), ctypes.create_string_buffer(1 << 16)
    code = getattr(cl, name)(*arguments, c_size_t(len(value)), value, byref(size))
    return None if code else value.raw[: size.value]


def number(name, *arguments):
    answer = ask(name, *arguments)
    return answer and int.from_bytes(answer, "little")


def from_binary():
    binary = settings.keep.read_bytes()
    arguments = (byref(device), byref(c_size_t(len(binary))), byref(c_char_p(binary)), None)
    loaded = create("clCreateProgramWithBinary", context, 1, *arguments)
    print("binary taken:", bool(loaded))
    if loaded:
        call("clBuildProgram", loaded, 0, None, b"", None, None)
    return loaded


def from_source():
    text = (settings.module or settings.source).read_bytes()
    if settings.module:
        made = create("clCreateProgramWithIL", context, text, c_size_t(len(text)))
    else:
        made = create("clCreateProgramWithSource", context, 1, byref(c_char_p(text)), None)
    options = f"{settings.options} -cl-kernel-arg-info".encode()
    if settings.link:
        call("clCompileProgram", made, 0, None, options, 0, None, None, None, None)
        made = create("clLinkProgram", context, 0, None, b"", 1, byref(made), None, None)
    elif cl.clBuildProgram(made, 0, None, options, None, None):
        raise SystemExit(ask("clGetProgramBuildInfo", made, device, 0x1183).decode())
    if settings.keep:
        binary = ctypes.create_string_buffer(number("clGetProgramInfo", made, 0x1165))
        call("clGetProgramInfo", made, 0x1166, POINTER, byref(ctypes.pointer(binary)), None)
        settings.keep.write_bytes(binary.raw)
    return made


def new_buffer():
    return create("clCreateBuffer", context, c_uint64(33), c_size_t(64), (c_int * 16)(*range(16)))


def set_argument(kernel, index, name):
    """Returns the buffer, if it is one to print."""
    if name == "n":
        return call("clSetKernelArg", kernel, index, c_size_t(4), byref(c_int(16)))
    if name in ("scratch", "null"):
        size = POINTER if name == "null" else c_size_t(32)
        return call("clSetKernelArg", kernel, index, size, None)
    if name == "svm":
        cl.clSVMAlloc.restype = c_void_p
        start = cl.clSVMAlloc(context, c_uint64(1), c_size_t(64), 0)
        return call("clSetKernelArgSVMPointer", kernel, index, c_void_p(start + 16))
    if name == "image":
        shape = (c_size_t(4), c_size_t(2), c_size_t(0), None)
        rgba_float = (c_uint * 2)(0x10B5, 0x10DE)
        memory = create("clCreateImage2D", context, c_uint64(1), rgba_float, *shape)
    elif name == "part":
        memory = create(
            "clCreateSubBuffer", new_buffer(), c_uint64(0), 0x1220, (c_size_t * 2)(0, 32)
        )
    else:
        memory = new_buffer()
    call("clSetKernelArg", kernel, index, POINTER, byref(memory))
    return None if name in ("image", "part") else memory


def launch(name):
    kernel = create("clCreateKernel", program, name.encode())
    count = number("clGetKernelInfo", kernel, 0x1191)
    names = [ask("clGetKernelArgInfo", kernel, i, 0x119A) or b"a\0" for i in range(count)]
    buffers = [set_argument(kernel, i, each[:-1].decode()) for i, each in enumerate(names)]
    assert ask("clGetKernelArgInfo", kernel, count, 0x119A) is None
    assert cl.clSetKernelArg(kernel, count, POINTER, None) == -49
    size, events = byref(c_size_t(4)), [c_void_p() for _ in range(settings.repeat)]
    for event in events:
        place = byref(event) if settings.events else None
        call("clEnqueueNDRangeKernel", queue, kernel, 1, None, size, size, 0, None, place)
    values = (c_int * 16)()
    for buffer in filter(None, buffers):
        call(
            "clEnqueueReadBuffer",
            queue,
            buffer,
            1,
            c_size_t(0),
            c_size_t(64),
            values,
            0,
            None,
            None,
        )
        print(f"{name}:", *values)
    if settings.events:
        times = [
            [number("clGetEventProfilingInfo", e, q) for q in (0x1282, 0x1283)] for e in events
        ]
        total = None if None in times[0] else f"{sum(b - a for a, b in times) / 1e6:.3f}"
        print("flags:", number("clGetCommandQueueInfo", queue, 0x1093), "time:", total)


platform, device = c_void_p(), c_void_p()
call("clGetPlatformIDs", 1, byref(platform), None)
call("clGetDeviceIDs", platform, c_uint64(0xFFFFFFFF), 1, byref(device), None)
context = create("clCreateContext", None, 1, byref(device), None, None)
if settings.events and not settings.timed:
    queue = create("clCreateCommandQueueWithProperties", context, device, None)
else:
    queue = create("clCreateCommandQueue", context, device, c_uint64(2 * settings.timed))
program = (settings.keep and settings.keep.exists() and from_binary()) or from_source()
for each in settings.kernels:
    launch(each)
print(end="", flush=True)
if settings.kill:
    os._exit(0)
