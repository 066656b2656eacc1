"""usage: run_container.py LIBRARY CONTAINER

Runs the kernel of scale.cl from PyOpenCL, and compares its results with NumPy's. LIBRARY is
libclc-runtime.so.1 or clc-runtime.dll, which chooses the container's best build for the device.
"""

import os
import sys
from ctypes import CDLL, byref, c_char_p, c_float, c_size_t, c_void_p, create_string_buffer, sizeof

import numpy as np
import pyopencl as cl


def build(runtime: CDLL, path: str, context: cl.Context, factor: float) -> cl.Program:
    """The container's first module, with its specialization constant `factor` set."""
    runtime.clc_status_string.restype = runtime.clc_program_log.restype = c_char_p
    runtime.clc_program_handle.restype = c_void_p
    pack, program = c_void_p(), c_void_p()

    def check(status: int, step: str) -> None:
        if status != 0:
            log = runtime.clc_program_log(program).decode(errors="replace") if program else ""
            sys.exit(f"{path}: cannot {step}: {runtime.clc_status_string(status).decode()}\n{log}")

    error = create_string_buffer(256)  # A clc_error.
    if runtime.clc_pack_open_file(os.fsencode(path), byref(pack), error) != 0:
        sys.exit(f"{path}: {error.value.decode()}")
    try:
        check(runtime.clc_program_create(pack, 0, byref(program)), "find a module")
        value, size = c_float(factor), c_size_t(sizeof(c_float))
        check(
            runtime.clc_program_set_constant(program, b"factor", size, byref(value)), "set factor"
        )
        handles = c_void_p(context.int_ptr), c_void_p(context.devices[0].int_ptr)
        check(runtime.clc_program_build(program, *handles, None), "build")
        # PyOpenCL retains the handle, so that outlives ours.
        return cl.Program.from_int_ptr(runtime.clc_program_handle(program))
    finally:
        runtime.clc_program_release(program)
        runtime.clc_pack_close(pack)


def main(library: str, path: str) -> None:
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    program = build(CDLL(library), path, context, factor=2.5)

    values = np.arange(1000, dtype=np.float32)
    results = np.empty_like(values)
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
    cl.Kernel(program, "scale")(queue, values.shape, None, buffer)
    cl.enqueue_copy(queue, results, buffer)

    right = np.count_nonzero(results == values * 2.5)
    print(f"{right} of {values.size} results equal NumPy's")
    sys.exit(0 if right == values.size else 1)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
