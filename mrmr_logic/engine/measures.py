"""Information measures of each column X, given a context W and the target Y, in bits.

Each gives a value for each of a scanner's columns.
"""

import numpy as np

from .arrays import Array, Floats
from .groups import Variable, group, impure
from .local import LocalEngine
from .scanner import Scanner


def joint_information(engine: LocalEngine, scanner: Scanner, context: Variable) -> Floats:
    """I(X,W;Y). With a constant context, that is the relevance I(X;Y)."""
    coarse, fine = _sums_by_class(engine, scanner, context)
    return _bits(engine, fine - coarse + (engine.all_rows - engine.target_sum))


def symmetric_relevance(engine: LocalEngine, scanner: Scanner, context: Variable) -> Floats:
    """I(X,W;Y) / H(X,W,Y), which has no unit."""
    coarse, fine = _sums_by_class(engine, scanner, context)
    return _ratio(fine - coarse + (engine.all_rows - engine.target_sum), engine.all_rows - fine)


def conditional_information(engine: LocalEngine, scanner: Scanner, context: Variable) -> Floats:
    """I(X;Y|W). A context that holds one class adds nothing, so its rows are not read."""
    groups = impure(engine.by_class(context))
    coarse, fine = scanner.scan(groups, engine.weights)
    uncertainty = engine.weigh(groups.starts[groups.contexts]) - engine.weigh(groups.starts)
    return _bits(engine, fine - coarse + uncertainty)


def joint_gini_gain(engine: LocalEngine, scanner: Scanner, context: Variable) -> Floats:
    """G(X,W;Y): how much purer the classes are within the cells of X and W. It has no unit."""
    weights = engine.weights._replace(gini_unit=engine.unit)
    _, purity = scanner.scan(engine.by_class(context), weights)
    shares = np.diff(engine.classes.starts) / engine.height
    return _bits(engine, purity) - float(shares @ shares)


def mutual_information(engine: LocalEngine, scanner: Scanner, context: Variable) -> Floats:
    """I(X;W)."""
    return _bits(engine, _shared(engine, scanner, context)[0])


def normalized_information(engine: LocalEngine, scanner: Scanner, context: Variable) -> Floats:
    """I(X;W) / min(H(X), H(W)), or 0 where either is constant."""
    shared, context_sum = _shared(engine, scanner, context)
    least_entropy = engine.all_rows - np.maximum(engine.own_sums(scanner)[0], context_sum)
    return _ratio(shared, least_entropy).clip(0, 1)


def _sums_by_class(engine: LocalEngine, scanner: Scanner, context: Variable) -> Array:
    if context.levels == 1:
        return engine.own_sums(scanner)
    return scanner.scan(engine.by_class(context), engine.weights)


def _shared(engine: LocalEngine, scanner: Scanner, context: Variable) -> tuple[Array, int]:
    groups = group(context, engine.one_class)
    together, _ = scanner.scan(groups, engine.weights)
    context_sum = engine.weigh(groups.starts)
    return together - engine.own_sums(scanner)[0] + (engine.all_rows - context_sum), context_sum


def _bits(engine: LocalEngine, sums: Array) -> Floats:
    return sums / engine.bit


def _ratio(part: Array, entropy: Array) -> Floats:
    ratio: Floats = np.divide(part, entropy, out=np.zeros(len(part)), where=entropy > 0)
    return ratio
