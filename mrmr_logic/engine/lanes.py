"""Vectors of 64 bytes for kernels.

LLVM maps them to whatever vector registers the processor has. Its own vectoriser will not keep a
vector of counters in a register across a loop, which is where the counting gets its speed.
Offsets count elements from the start of a contiguous array, and are not checked.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from .arrays import Array
from .compiling import inner

LANES = 64
SQUARE = LANES * LANES

_BYTES = ir.VectorType(ir.IntType(8), LANES)
_WORDS = ir.VectorType(ir.IntType(32), LANES)
_TYPE = type("LanesType", (types.Type,), {})("lanes")
register_model(type(_TYPE))(lambda manager, type_: models.PrimitiveModel(manager, type_, _BYTES))

Operation = Callable[..., Any]


def _operation(result: Any) -> Callable[[Operation], Operation]:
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


@_operation(_TYPE)
def load(builder: Any, array: Any, offset: Any) -> Any:
    return builder.load(_address(builder, array, offset, _BYTES), align=1)


@_operation(types.void)
def store(builder: Any, array: Any, offset: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, array, offset, _BYTES), align=1)


@_operation(types.void)
def add_to(builder: Any, words: Any, offset: Any, lanes: Any) -> None:
    """Add each lane to one of 64 consecutive 32-bit counters."""
    address = _address(builder, words, offset, _WORDS)
    total = builder.add(builder.load(address, align=4), builder.zext(lanes, _WORDS))
    builder.store(total, address, align=4)


@_operation(_TYPE)
def repeat(builder: Any, number: Any) -> Any:
    """The number's low byte in every lane."""
    byte = builder.trunc(number, _BYTES.element)
    first = builder.insert_element(_BYTES(None), byte, _WORDS.element(0))
    return builder.shuffle_vector(first, first, _WORDS(None))


@_operation(_TYPE)
def add(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right)


@_operation(_TYPE)
def shift_left(builder: Any, lanes: Any, bits: Any) -> Any:
    return builder.shl(lanes, bits)


@_operation(_TYPE)
def masked(builder: Any, lanes: Any, mask: Any) -> Any:
    return builder.and_(lanes, mask)


@_operation(_TYPE)
def count_equal(builder: Any, counts: Any, left: Any, right: Any) -> Any:
    """`counts`, plus one in the lanes in which `left` and `right` agree."""
    return builder.add(counts, builder.zext(builder.icmp_unsigned("==", left, right), _BYTES))


def _interleaving(first: int) -> Operation:
    picks = _WORDS([first + lane // 2 + lane % 2 * LANES for lane in range(LANES)])
    return _operation(_TYPE)(
        lambda builder, left, right: builder.shuffle_vector(left, right, picks)
    )


_interleave_low, _interleave_high = _interleaving(0), _interleaving(LANES // 2)


@inner
def transpose_square(squares: Array) -> None:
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


def aligned_bytes(*shape: int) -> Array:
    """An empty byte array on a cache line's edge, past whose end one more vector may be read."""
    size = 1
    for length in shape:
        size *= length
    memory = np.empty(size + 2 * LANES, np.uint8)
    start = -memory.__array_interface__["data"][0] % LANES
    return memory[start : start + size].reshape(shape)
