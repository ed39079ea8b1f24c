"""One piece of work that several libraries can do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from products import Product


@dataclass(frozen=True)
class Case:
    name: str
    data: Callable[[], Any]
    contenders: dict[str, Callable[[Any], Any]]  # each takes the data; "shabake" is ours
    quality: Callable[[Any, Any], dict[str, float]]  # of a contender's result, given the data
    targets: dict[str, float]  # how many times faster than each peer we aim to be
    products: list[Product] = field(default_factory=list)  # what the method cannot do without
