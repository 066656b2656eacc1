"""Usage: frames.py CONTAINER: prints its tables, and then its frames unpacked."""

import ctypes
import struct
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
(end,) = struct.unpack_from("<I", data, 24)
zstd = ctypes.CDLL("libzstd.so.1")
room = ctypes.create_string_buffer(1 << 26)
frames = data[end:]
size = zstd.ZSTD_decompress(room, ctypes.c_size_t(len(room)), frames, ctypes.c_size_t(len(frames)))
assert size > 0
sys.stdout.buffer.write(data[:end] + room[:size])
