"""The kernels whose run time is measured, with their arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import SOURCE_DIR, corpus

WIDTH, HEIGHT = 4096, 2048

_GEMM_OPTIONS = (
    "PRECISION=32 USE_INLINE_KEYWORD=1 ROUTINE_GEMM GEMMK=0 KREG=1 KWG=16 KWI=2 MWG=128 NWG=128 "
    "MDIMA=16 MDIMC=16 NDIMB=16 NDIMC=16 VWM=4 VWN=4 STRM=1 STRN=1 SA=1 SB=1"
)


def _clblast_gemm(scratch: Path) -> Path:
    """The library holds the parts of its programs as strings."""
    library = next(Path("/usr/lib").glob("*/libclblast.so.1"), None)
    if not library:
        raise SystemExit("error: CLBlast is missing; run scripts/test")
    strings = library.read_bytes().split(b"\0")
    marks = (b"define PRECISION", b"InitAccRegisters() {", b"void XgemmBody(")
    source = scratch / "xgemm.cl"
    source.write_bytes(b"".join(next(each for each in strings if mark in each) for mark in marks))
    return source


@dataclass(frozen=True)
class Kernel:
    """Arguments are `in`, `out` and `inout` for buffers, `IN` and `OUT` for images, and `local`;
    `size` for the images' two sides; the numbers of a scalar or a vector; or, after `&`, those of a
    buffer."""

    file: str
    name: str
    arguments: str = "in out"
    global_size: Sequence[int] = (WIDTH, HEIGHT)
    local_size: Sequence[int] = (16, 16)

    def unit(self, scratch: Path) -> tuple[Path, Sequence[str]]:
        if self.file == "xgemm":
            return _clblast_gemm(scratch), [f"-D{macro}" for macro in _GEMM_OPTIONS.split()]
        for unit in corpus.units("darktable", "hashcat"):
            if unit.source.stem == self.file:
                corpus.fetch(unit.project)
                return unit.source, unit.options
        return SOURCE_DIR / f"bench/kernels/{self.file}.cl", ()

    def words(self) -> list[str]:
        return self.arguments.replace("size", f"{WIDTH} {HEIGHT}").split()


def _hashcat_loop(mode: str, rounds: int) -> Kernel:
    """It advances the states in its fifth argument, and the last one counts rounds and states."""
    states = 1 << 18
    buffers = ["&0"] * 4 + ["inout"] + ["&0"] * 19
    counts = f"&0,0,0,0,0,{rounds},0,0,0,0,0,0,0,0,{states},0"
    return Kernel(f"{mode}-pure", f"{mode}_loop", " ".join([*buffers, counts]), [states], [256])


FOR_CPU = [
    Kernel("black_scholes", "black_scholes", global_size=[1 << 18], local_size=[64]),
    Kernel("convolve", "convolve", global_size=[1024, 512], local_size=[16, 4]),
    Kernel("gemm", "gemm", global_size=[512, 512]),
    Kernel("mandelbrot", "mandelbrot", global_size=[512, 512], local_size=[16, 4]),
    Kernel("nbody", "nbody", global_size=[4096], local_size=[64]),
    Kernel("sha256", "sha256", global_size=[1 << 15], local_size=[64]),
]

FOR_GPU = [
    Kernel("black_scholes", "black_scholes", global_size=[1 << 23], local_size=[256]),
    Kernel("convolve", "convolve"),
    Kernel("gemm", "gemm", global_size=[2048, 2048]),
    Kernel("mandelbrot", "mandelbrot", global_size=[768, 512, 16], local_size=[16, 16, 1]),
    Kernel("nbody", "nbody", global_size=[1 << 16], local_size=[256]),
    Kernel("sha256", "sha256", global_size=[1 << 19], local_size=[256]),
    Kernel("atrous", "eaw_decompose", "IN OUT OUT size 2 0.01 in"),
    Kernel("basic", "colorzones_v3", "IN OUT size 1 IN IN IN"),
    Kernel("basic", "monochrome", "IN IN OUT size 0.2 0.3 2.0 0.5"),
    Kernel("demosaic_ppg", "ppg_demosaic_redblue", "IN OUT size 2492765332 local"),
    Kernel("denoiseprofile", "denoiseprofile_decompose", "IN OUT OUT size 1 0.5 in"),
    Kernel(
        "diffuse",
        "diffuse_pde",
        "IN IN IN 0 OUT size 1.,2.,1.,2. 1,2,1,2 0.5 0.1 2.0 2 .1,.2,.1,.2 1.0",
    ),
    Kernel(
        "extended", "colorbalance", "IN OUT size .9,1.,1.,1. 1.,1.,.9,1. .9,1.,1.,1. 1.1 1.2 0.18"
    ),
    Kernel("extended", "splittoning", "IN OUT size 0.2 0.5 0.1 0.5 0.6 0.5"),
    Kernel(
        "gaussian",
        "gaussian_column_4c",
        "in out size 0.1 0.1 0.1 0.1 0.2 0.1 0.5 0.5 1.,1.,1.,1. 0.,0.,0.,0.",
        [WIDTH],
        [64],
    ),
    Kernel("nlmeans", "nlmeans_dist", "IN out size 2,3 1.0 0.5"),
    Kernel("xgemm", "Xgemm", "4096 4096 4096 1.0 0.0 in in out 0 0", [512, 512]),
    _hashcat_loop("m13400", 64),
    _hashcat_loop("m22000", 64),
]
