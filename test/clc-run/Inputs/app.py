"""An application that knows nothing of clc-tools. It prints all that it can see of its programs.

Usage: app.py [--link] [--leak] [--threads N] [--fork] [--options=TEXT] SOURCE
At its end, it runs the shell command of --then, and with --kill skips its exit handlers. With
--reload it then builds its program from the binary, as one with a cache of its own would.
"""

import argparse
import ctypes
import os
import struct
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

cl = ctypes.CDLL("libOpenCL.so.1")
Notify = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
parser = argparse.ArgumentParser()
parser.add_argument("source", type=Path)
parser.add_argument("--options", default="")
parser.add_argument("--then", default="")
parser.add_argument("--threads", type=int, default=1)
for flag in ("--link", "--leak", "--fork", "--kill", "--reload"):
    parser.add_argument(flag, action="store_true")
settings = parser.parse_args()


def create(name, *arguments):
    function, code = getattr(cl, name), c_int()
    function.restype = c_void_p
    return c_void_p(function(*arguments, byref(code))), code.value


def ask(name, *arguments):
    size = c_size_t()
    if code := getattr(cl, name)(*arguments, c_size_t(0), None, byref(size)):
        return f"error {code}".encode()
    value = ctypes.create_string_buffer(size.value)
    getattr(cl, name)(*arguments, size, value, None)
    return value.raw


def text(name, *arguments):
    return ask(name, *arguments).rstrip(b"\0").decode()


def number(name, *arguments):
    return int.from_bytes(ask(name, *arguments), sys.byteorder, signed=True)


platform, count = c_void_p(), c_uint()
cl.clGetPlatformIDs(1, byref(platform), None)
devices = (c_void_p * 4)()
cl.clGetDeviceIDs(platform, ctypes.c_uint64(0xFFFFFFFF), 4, devices, byref(count))
context, _ = create("clCreateContext", None, count, devices, None, None)
device = c_void_p(devices[count.value - 1])


def from_source(source):
    half = len(source) // 2
    pieces, sizes = (c_char_p * 2)(source, source[half:]), (c_size_t * 2)(half, 0)
    return create("clCreateProgramWithSource", context, 2, pieces, sizes)[0]


def build(say):
    program, options = from_source(settings.source.read_bytes()), settings.options.encode()
    told = []
    notify = Notify(lambda handle, _: told.append(handle))
    if not settings.link:
        code = cl.clBuildProgram(program, 0, None, options, None, None)
        say(
            "source kept:", text("clGetProgramInfo", program, 0x1164) == settings.source.read_text()
        )
        say("options:", text("clGetProgramBuildInfo", program, device, 0x1182))
        return program, code
    header, name = from_source(b"#define GIVEN 100\n"), c_char_p(b"given.h")
    code = cl.clCompileProgram(program, 0, None, options, 1, byref(header), byref(name), None, None)
    say("object:", code, number("clGetProgramBuildInfo", program, device, 0x1184))
    linked, code = create("clLinkProgram", context, 0, None, b"", 1, byref(program), notify, None)
    while not told and code == 0:
        os.sched_yield()
    say("callback:", told == [linked.value])
    cl.clReleaseProgram(program)
    cl.clReleaseProgram(header)
    return linked, code


def launch(kernel):
    queue, _ = create("clCreateCommandQueue", context, device, ctypes.c_uint64(0))
    buffer, _ = create("clCreateBuffer", context, ctypes.c_uint64(1), c_size_t(8), None)
    cl.clSetKernelArg(kernel, 0, c_size_t(8), byref(buffer))
    cl.clEnqueueNDRangeKernel(queue, kernel, 1, None, byref(c_size_t(2)), None, 0, None, None)
    result = ctypes.create_string_buffer(8)
    cl.clEnqueueReadBuffer(queue, buffer, 1, c_size_t(0), c_size_t(8), result, 0, None, None)
    return struct.unpack("2i", result.raw)


def use_program(_):
    lines = []

    def say(*words):
        lines.append(" ".join(map(str, words)))

    program, code = build(say)
    say("build:", code, "status:", number("clGetProgramBuildInfo", program, device, 0x1181))
    log = text("clGetProgramBuildInfo", program, device, 0x1183)
    say("log:", [word for word in ("careful", "missing_name") if word in log])
    if code:
        return lines
    say("type:", number("clGetProgramBuildInfo", program, device, 0x1184))
    say("kernels:", text("clGetProgramInfo", program, 0x1168))
    if not settings.leak:
        sizes = memoryview(ask("clGetProgramInfo", program, 0x1165)).cast("N")
        say("binaries:", [size > 0 for size in sizes])

    if settings.reload:
        size = c_size_t(sizes[0])
        binary = ctypes.pointer(ctypes.create_string_buffer(sizes[0]))
        cl.clGetProgramInfo(program, 0x1166, c_size_t(8), byref(binary), None)
        arguments = (context, 1, byref(device), byref(size), byref(binary), None)
        cl.clBuildProgram(
            create("clCreateProgramWithBinary", *arguments)[0], 0, None, b"", None, None
        )

    kernel, _ = create("clCreateKernel", program, b"k")
    say("argument:", *(text("clGetKernelArgInfo", kernel, 0, key) for key in (0x1198, 0x119A)))
    say("space:", hex(number("clGetKernelArgInfo", kernel, 0, 0x1196)))
    say("build again:", cl.clBuildProgram(program, 0, None, b"", None, None))
    cl.clRetainProgram(program)
    cl.clReleaseProgram(program)
    cl.clReleaseProgram(program)
    say("own program:", number("clGetKernelInfo", kernel, 0x1194) == program.value)
    say("values:", *launch(kernel))
    if not settings.leak:
        cl.clReleaseKernel(kernel)
    return lines


if settings.threads == 1:
    results = [use_program(0)]
else:
    with ThreadPoolExecutor(settings.threads) as pool:
        results = list(pool.map(use_program, range(settings.threads)))
assert all(result == results[0] for result in results), results
print("\n".join(results[0]), flush=True)
if settings.then:
    subprocess.run(settings.then, shell=True, check=True)
if settings.kill:
    os._exit(0)
warnings.simplefilter("ignore", DeprecationWarning)  # Of a fork beside the driver's threads.
if settings.fork and (child := os.fork()):
    print("child:", os.waitpid(child, 0)[1])
