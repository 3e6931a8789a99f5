"""ID3 decision trees that explain themselves. See docs/library.md."""

from .engine.growth import Grower, grow
from .engine.settings import Settings
from .engine.tree import Node, Tree
from .errors import InputError

__all__ = ["Grower", "InputError", "Node", "Settings", "Tree", "grow"]
