"""For kernels only: a register of numbers at once, and a hint to the cache.

Numba vectorises a long loop well by itself. It does not keep a tile of a matrix product in vector
registers. LLVM turns these into whatever instructions the processor has.
Indices count elements from the start of a contiguous array, and are not checked.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import config
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, models, register_model

# Numba files compiled kernels under these features too, so a cached one always has this width.
_CHOSEN = config.CPU_FEATURES  # type: ignore[attr-defined]
_FEATURES = get_host_cpu_features() if _CHOSEN is None else _CHOSEN
LANES = 16 if "+avx512f" in _FEATURES else 8
_FAST = ("reassoc", "contract")
_intrinsic: Any = intrinsic  # callers do not pass its first argument


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(
            manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), LANES)
        )


def _address(context: Any, builder: Any, signature: Any, arguments: Any, to: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), to.as_pointer())


def _shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    )


@_intrinsic
def load(_typing: Any, array: Any, index: Any) -> Any:
    """array[index : index + LANES]."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(
            _address(context, builder, signature, arguments, kind), align=4, typ=kind
        )

    return _Lanes(array.dtype)(array, types.intp), emit


@_intrinsic
def store(_typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(
            arguments[2],
            _address(context, builder, signature, arguments, arguments[2].type),
            align=4,
        )

    return types.void(array, types.intp, _Lanes(array.dtype)), emit


@_intrinsic
def spread(_typing: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty = ir.Constant(context.get_value_type(signature.return_type), None)
        return _shuffled(
            builder, builder.insert_element(empty, arguments[0], ir.IntType(32)(0)), [0] * LANES
        )

    return _Lanes(number)(number), emit


@_intrinsic
def multiply_add(_typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a × b + c."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fadd(builder.fmul(*arguments[:2], flags=_FAST), arguments[2], flags=_FAST)

    return a(a, a, a), emit


@_intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start to load the cache line of `array[index]`, which will soon be written."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, ir.IntType(8))
        options = [ir.IntType(32)(value) for value in (1, 3, 1)]  # to write, to keep, as data
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *options)])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind),
            [address, *options],
        )

    return types.void(array, types.intp), emit
