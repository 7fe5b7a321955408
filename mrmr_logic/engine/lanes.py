"""Vectors of 64 bytes for kernels.

LLVM maps them to whatever vector registers the processor has. Its own vectoriser will not keep a
vector of counters in a register across a loop, which is where the counting gets its speed.
Offsets count elements from the start of a contiguous array, or from a pointer into one, and are
not checked. A pointer is much cheaper than an array to pass between the parts of a kernel.
"""

import ctypes
import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .arrays import Array
from .compiling import outlined

LANES = 64
SQUARE = LANES * LANES

_BYTES = ir.VectorType(ir.IntType(8), LANES)
_WORDS = ir.VectorType(ir.IntType(32), LANES)
_LONGS = ir.VectorType(ir.IntType(64), LANES // 8)
_TYPE = type("LanesType", (types.Type,), {})("lanes")
register_model(type(_TYPE))(lambda manager, type_: models.PrimitiveModel(manager, type_, _BYTES))

Operation = Callable[..., Any]
Lanes: TypeAlias = Any
Pointer: TypeAlias = Any


def _operation(result: Operation) -> Callable[[Operation], Operation]:
    """Make a function that emits LLVM instructions callable from kernels."""

    def define(emit: Operation) -> Operation:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            operands = [
                context.make_array(type_)(context, builder, value).data
                if isinstance(type_, types.Array)
                else value
                for type_, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *operands)

        typers: dict[int, Operation] = {
            1: lambda _, a: (result(a), generate),
            2: lambda _, a, b: (result(a, b), generate),
            3: lambda _, a, b, c: (result(a, b, c), generate),
        }
        operation: Operation = intrinsic(typers[emit.__code__.co_argcount - 1])
        return operation

    return define


def _address(builder: Any, array: Any, offset: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(array, [offset]), vector.as_pointer())


@_operation(lambda array, offset: types.CPointer(array.dtype)(array, offset))
def at(builder: Any, array: Any, offset: Any) -> Pointer:
    return builder.gep(array, [offset])


@_operation(types.void)
def prefetch(builder: Any, array: Any, offset: Any) -> None:
    address, word = builder.gep(array, [offset]), _WORDS.element
    signature = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    builder.call(function, [address, word(0), word(3), word(1)])  # To read, into every cache.


@_operation(_TYPE)
def load(builder: Any, array: Any, offset: Any) -> Any:
    return builder.load(_address(builder, array, offset, _BYTES), align=1)


@_operation(types.void)
def store(builder: Any, array: Any, offset: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, array, offset, _BYTES), align=1)


@_operation(types.void)
def store_words(builder: Any, words: Any, offset: Any, lanes: Any) -> None:
    """Set 64 consecutive 32-bit counters."""
    builder.store(builder.zext(lanes, _WORDS), _address(builder, words, offset, _WORDS), align=4)


@_operation(types.void)
def add_to_words(builder: Any, words: Any, offset: Any, lanes: Any) -> None:
    address = _address(builder, words, offset, _WORDS)
    total = builder.add(builder.load(address, align=4), builder.zext(lanes, _WORDS))
    builder.store(total, address, align=4)


@_operation(_TYPE)
def low_bytes(builder: Any, words: Any, offset: Any) -> Any:
    return builder.trunc(builder.load(_address(builder, words, offset, _WORDS), align=4), _BYTES)


@_operation(_TYPE)
def repeat(builder: Any, number: Any) -> Any:
    """The number's low byte in every lane."""
    return _repeated(builder, builder.trunc(number, _BYTES.element), _BYTES)


def _repeated(builder: Any, element: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), element, _WORDS.element(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORDS.element, vector.count)(None))


@_operation(_TYPE)
def count_bits(builder: Any, lanes: Any) -> Any:
    signature = ir.FunctionType(_BYTES, [_BYTES])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.ctpop.v64i8")
    return builder.call(function, [lanes])


def _define_operator(function: Operation, instruction: str, other: Any = _TYPE) -> None:
    """Shifts work on 64-bit words, as processors do, so bits may cross into the next lane."""

    def emit(_: Any, builder: Any, __: Any, operands: Any) -> Any:
        left, right = operands
        if other is _TYPE:
            return getattr(builder, instruction)(left, right)
        longs, bits = builder.bitcast(left, _LONGS), _repeated(builder, right, _LONGS)
        return builder.bitcast(getattr(builder, instruction)(longs, bits), _BYTES)

    type_callable(function)(lambda _: lambda left, right: _TYPE if left is _TYPE else None)
    lower_builtin(function, _TYPE, other)(emit)


_define_operator(operator.add, "add")
_define_operator(operator.sub, "sub")
_define_operator(operator.and_, "and_")
_define_operator(operator.xor, "xor")
_define_operator(operator.lshift, "shl", types.Integer)
_define_operator(operator.rshift, "lshr", types.Integer)


def _interleaving(first: int) -> Operation:
    picks = _WORDS([first + lane // 2 + lane % 2 * LANES for lane in range(LANES)])
    return _operation(_TYPE)(
        lambda builder, left, right: builder.shuffle_vector(left, right, picks)
    )


_interleave_low, _interleave_high = _interleaving(0), _interleaving(LANES // 2)


@outlined
def transpose_square(squares: Pointer) -> None:
    """Transpose the first of two 64 by 64 squares of bytes, using the second as scratch.

    A perfect shuffle rotates the 12 bits of each byte's position by one, so six swap its halves.
    """
    for turn in range(6):
        source, target = turn % 2 * SQUARE, (turn + 1) % 2 * SQUARE
        for offset in range(0, SQUARE // 2, LANES):
            upper = load(squares, source + offset)
            lower = load(squares, source + offset + SQUARE // 2)
            store(squares, target + 2 * offset, _interleave_low(upper, lower))
            store(squares, target + 2 * offset + LANES, _interleave_high(upper, lower))


def aligned(*shape: int, dtype: type = np.uint8) -> Array:
    """An empty array on a cache line's edge, past whose end one more vector may be read."""
    memory = np.empty(math.prod(shape) * np.dtype(dtype).itemsize + 2 * LANES, np.uint8)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(memory.data)) % LANES
    return np.ndarray(shape, dtype, memory, start)
