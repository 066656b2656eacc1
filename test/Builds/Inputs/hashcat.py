"""usage: hashcat.py OUTPUT
Compiles one of hashcat's units with the options that it has for three vendors' GPUs.
"""

import subprocess
import sys

from harness import corpus

_DEVICES = {
    "amd": (1, "VADD VADDC VADD_CO VADDC_CO VSUB VSUBB VSUB_CO VSUBB_CO VPERM VADD3 VBFE"),
    "nvidia -DCUDA_ARCH=900": (32, "ADD ADDC SUB SUBC BFE LOP3 MOV64 PRMT"),
    "intel-gpu": (8, ""),
}

unit = next(u for u in corpus.units("hashcat") if u.source.name == "m00000_a0-pure.cl")
builds = [
    " ".join([f"--for={device} -DVENDOR_ID={vendor}", *(f"-DHAS_{x}=1" for x in has.split())])
    for device, (vendor, has) in _DEVICES.items()
]
options = [*unit.options, *builds, "--no-generic", "--embed-source"]
subprocess.run(["clc-compile", unit.source, *options, "-o", sys.argv[1]], check=True)
