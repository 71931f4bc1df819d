"""What all Numba kernels share: compiler flags, random numbers and aligned memory."""

import gc
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from numba.core.registry import CPUDispatcher
from numpy.typing import NDArray

from engine.errors import InputError

Array = NDArray[Any]
Seed = int | None
f32 = np.float32

# Lattices hold -inf, so the flags that assume finite values stay off.
_FLAGS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}


class _Kernel(CPUDispatcher):
    def compile(self, sig: Any) -> Any:
        """Compiling makes so many objects that collecting meanwhile would add a tenth to its time."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile(sig)
        finally:
            if was_collecting:
                gc.enable()


class _Uncallable(_Kernel):
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError(f"Only kernels can call {self.py_func.__name__}.")


def _compiled(function: Callable[..., Any], **more_flags: Any) -> Callable[..., Any]:
    compiled: Any = numba.njit(**_FLAGS, **more_flags)(function)
    if isinstance(compiled, CPUDispatcher):  # not under NUMBA_DISABLE_JIT
        compiled.__class__ = _Kernel
    return compiled


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call, keep the result on disk, and release the GIL while running."""
    return _compiled(function)


def borrowing(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel that allocates nothing, and so need not count references to its arrays.

    Those counts are atomic: in a hot loop they cost more than the arithmetic, most of all when
    threads share the arrays.
    """
    return _compiled(function, _nrt=False)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel that borrows, and is compiled into its callers: for the steps of hot loops."""
    return _compiled(function, _nrt=False, forceinline=True)


def for_kernels_only(compiled: Any) -> Callable[..., Any]:
    """Leave out a kernel's entry from Python, which can take longer to compile than its body."""
    if isinstance(compiled, _Kernel):
        compiled.targetoptions["no_cpython_wrapper"] = True
        compiled.__class__ = _Uncallable  # or a call would jump to the missing entry, and crash
    return compiled


def new_generator(random_state: Seed | Sequence[int]) -> np.random.Generator:
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"random_state must be None or a whole number of at least 0, not {random_state!r}."
        ) from error


def new_stream(generator: np.random.Generator) -> Array:
    """The state of an independent stream for `uniform` and `below`."""
    return generator.integers(0, 2**64, size=1, dtype=np.uint64)


@for_kernels_only
@inlined
def _next_bits(stream: Array) -> np.uint64:
    """SplitMix64 (Steele, Lea and Flood 2014)."""
    bits = stream[0] + np.uint64(0x9E3779B97F4A7C15)
    stream[0] = bits
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def uniform(stream: Array) -> float:
    """A draw from [0, 1)."""
    return float(np.int64(_next_bits(stream) >> np.uint64(11))) * 2.0**-53


@for_kernels_only
@inlined
def below(stream: Array, bound: int) -> np.int64:
    """A draw from 0 … bound - 1."""
    return np.int64(uniform(stream) * bound)


@inlined
def sigmoid(x: Any) -> Any:
    """1 / (1 + e⁻ˣ). For a float32 it is within 2e-6, in plain arithmetic that the compiler vectorises."""
    if not isinstance(x, np.float32):
        return 1 / (1 + math.exp(-x))
    y = min(max(x, f32(-16)), f32(16)) * f32(-1 / 32)
    power = f32(1 / 24) + y * (f32(1 / 120) + y * f32(1 / 720))
    power = f32(1) + y * (f32(1) + y * (f32(1 / 2) + y * (f32(1 / 6) + y * power)))
    for _ in range(5):
        power *= power
    return f32(1) / (f32(1) + power)


def as_matrix(values: Any, name: str) -> Array:
    """A user's array or nested lists, checked to be rows of numbers."""
    with suppress(ValueError):  # rows of unequal lengths
        matrix = np.asarray(values)
        if matrix.ndim == 2 and matrix.dtype.kind in "biuf":
            return matrix
    raise InputError(
        f"{name} must be a matrix of numbers, and this {type(values).__name__} is not one."
    )


def aligned_zeros(rows: int, columns: int) -> Array:
    """A float32 matrix that starts on a cache line, so that no vector load straddles two."""
    memory = np.zeros(rows * columns + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + rows * columns].reshape(rows, columns)


def compiled_width(columns: int) -> tuple[int, ...]:
    """A tuple with one item for each 16 columns, for kernels to take their row length from.

    Numba knows a tuple's length while compiling, so loops over `16 * len(width)` columns are
    unrolled. Each new length costs one compilation; wide rows round up further to have few.
    """
    blocks = math.ceil(columns / 16)
    return (0,) * (blocks if blocks <= 8 else math.ceil(blocks / 4) * 4)
