"""Kohonen's self-organizing map. Read competition, cooperation and updates first, and then map."""

from shabake.som.map import SOM

__all__ = ["SOM"]
