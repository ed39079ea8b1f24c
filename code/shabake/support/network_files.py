"""What a network's file holds. Format 1 lacks the state, and so gets none of its checks."""

from collections.abc import Callable
from typing import Any, TypeVar

from shabake.support import design, state, storage
from shabake.support.state import Net
from shabake.support.units import Units

N = TypeVar("N", bound=Net)


def write(net: Net, path: storage.FilePath) -> None:
    state.check_parameters(net)
    known = net._state
    settings = {role: design.name_of(getattr(net, role)) for role in design.ROLES} | {
        "sizes": net.sizes,
        "dtype": net.dtype.name,
        "history": net.history,
        "feature_names": known.feature_names,
        "scale": known.scale,
        "follows_data": known.follows_data,
        "fresh": state.is_fresh(net),
        "check_units": bool(net.check_units),
    }
    arrays = {f"w{i}": w for i, w in enumerate(net.weights)}
    arrays |= {f"b{i}": b for i, b in enumerate(net.biases)} | {"taught": known.taught}
    arrays |= {} if net.classes is None else {"classes": net.classes}
    for prefix, units in ("x_", known.x_units), ("y_", known.y_units):
        arrays |= units.to_arrays(prefix) if units else {}
    storage.write(path, "Network", settings, arrays)


def read(make: Callable[..., N], path: storage.FilePath, own: dict[str, Any]) -> N:
    with storage.reading(path, "Network") as (settings, arrays):
        parts = {role: settings[role] for role in design.ROLES}
        for role, name in parts.items():
            if name is None and role not in own:
                raise ValueError(f"This network has its own {role}: load(path, {role}=...).")
        sizes, dtype, history = settings["sizes"], settings["dtype"], settings["history"]
        weights = [arrays[f"w{i}"] for i in range(len(sizes) - 1)]
        biases = [arrays[f"b{i}"] for i in range(len(sizes) - 1)]
        x_units, y_units = Units.from_arrays(arrays, "x_"), Units.from_arrays(arrays, "y_")
    net = make(sizes, dtype=dtype, **(parts | own))
    net.weights, net.biases, net.history = weights, biases, history
    net.classes, net.check_units = arrays.get("classes"), settings.get("check_units", True)
    state.check_parameters(net)
    net._state = state.State(
        scale=own.get("scale", settings.get("scale", True)),
        follows_data=settings.get("follows_data", False),
        drawn=state.checksum(net) if settings.get("fresh") else None,
        taught=arrays.get("taught", net._state.taught | bool(history)),
        feature_names=settings.get("feature_names"),
        x_units=x_units,
        y_units=y_units,
    )
    return net
