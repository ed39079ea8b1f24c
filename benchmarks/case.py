"""One piece of work that several libraries can do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Case:
    name: str
    data: Callable[[], Any]
    contenders: dict[str, Callable[[Any], Any]]  # each takes the data; "shabake" is ours
    quality: Callable[[Any, Any], dict[str, float]]  # of a contender's result, given the data
    targets: dict[str, float] = field(default_factory=dict)  # times faster, where we have an aim
