"""The choices that make up a network, and the defaults that follow from them."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from shabake.activations import HIDDEN, OUTPUT, Sigmoid, Softmax
from shabake.costs import BinaryCrossEntropy, CrossEntropy, Quadratic
from shabake.support import checks
from shabake.support.state import Net

MAX_PARAMETERS = 200_000_000
ROLES = ("activation", "output", "cost")


def layer_sizes(sizes: Iterable[int]) -> list[int]:
    """Return the number of neurons in each layer, checked."""
    listed = list(sizes) if isinstance(sizes, Iterable) else []
    if len(listed) < 2:
        raise ValueError(f"sizes must list two or more layers, like [784, 30, 10], not {sizes!r}.")
    listed = [checks.count(size, "Each layer's size") for size in listed]
    if sum((n_in + 1) * n_out for n_in, n_out in pairwise(listed)) > MAX_PARAMETERS:
        raise ValueError(f"{listed} has over {MAX_PARAMETERS:,} parameters; use smaller layers.")
    return listed


def part(chosen: Any, options: Mapping[str, Any], name: str, *methods: str) -> Any:
    """Return the built-in part that `chosen` names, or `chosen` itself if it has `methods`."""
    if isinstance(chosen, str):
        return checks.choice(chosen, options, name)()
    if isinstance(chosen, type):
        raise TypeError(f"{name} must be an object, not a class: write {chosen.__name__}().")
    if not all(hasattr(chosen, method) for method in methods):
        raise TypeError(
            f"{name} must be one of {', '.join(map(repr, options))}, "
            f"or an object with {' and '.join(methods)}."
        )
    return chosen


def parts(activation: Any, output: Any, cost: Any, outputs: int) -> tuple[Any, Any, Any]:
    """Return the hidden activation, the output activation and a cost that suits them."""
    hidden = part(activation, HIDDEN, "activation", "__call__", "derivative")
    if output is None:
        output = "sigmoid" if isinstance(hidden, Sigmoid) or outputs == 1 else "softmax"
    if not isinstance(output, Softmax):
        output = part(output, OUTPUT, "output", "__call__", "derivative")
    softmax, sigmoid = isinstance(output, Softmax), isinstance(output, Sigmoid)
    if cost is None:
        classic = sigmoid and isinstance(hidden, Sigmoid)
        cost = "cross-entropy" if (softmax or sigmoid) and not classic else "quadratic"
    entropy = CrossEntropy if softmax else BinaryCrossEntropy
    costs = {"quadratic": Quadratic, "cross-entropy": entropy}
    cost = part(cost, costs, "cost", "__call__", "derivative")

    if softmax and outputs == 1:
        raise ValueError("Softmax over one neuron is always 1; use output='sigmoid'.")
    if softmax and type(cost) is not CrossEntropy:
        raise ValueError("A softmax output needs cost='cross-entropy'; or use output='sigmoid'.")
    if isinstance(cost, CrossEntropy) and not ((softmax or sigmoid) and type(cost) is entropy):
        raise ValueError(
            "Cross-entropy needs probabilities: pass cost='cross-entropy' with output='softmax' "
            "or 'sigmoid'. For other outputs, use cost='quadratic'."
        )
    return hidden, output, cost


def starts_scaled(init: str | None, hidden: Any, output: Any) -> bool:
    """Say whether the first weights are scaled. Unless `init` says so, the classic's are not."""
    if init is None:
        return not (isinstance(hidden, Sigmoid) and isinstance(output, Sigmoid))
    return checks.choice(init, {"normal": False, "scaled": True}, "init")


def float_type(dtype: DTypeLike | None) -> np.dtype[Any]:
    """Return the type that a network starts in."""
    chosen = np.dtype(np.float64 if dtype is None else dtype)
    if chosen not in (np.float32, np.float64):
        raise ValueError(f"dtype must be np.float32 or np.float64, not {chosen}.")
    return chosen


def describe(net: Net) -> str:
    """Return the call that makes a network like this one."""
    roles = {role: getattr(net, role) for role in ROLES}
    names = (f"{role}={name_of(part) or type(part).__name__!r}" for role, part in roles.items())
    return f"Network({net.sizes}, {', '.join(names)})"


def name_of(chosen: Any) -> str | None:
    """Return the name of a built-in activation or cost, or None for one of the reader's own."""
    names: dict[type, str] = {kind: name for name, kind in OUTPUT.items()}
    names |= {Quadratic: "quadratic", CrossEntropy: "cross-entropy"}
    names |= {BinaryCrossEntropy: "cross-entropy"}
    return names.get(type(chosen))
