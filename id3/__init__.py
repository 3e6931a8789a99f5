"""ID3 decision trees that explain themselves. See docs/library.md."""

from .data.reader import read_table
from .data.table import Table
from .engine.growth import Grower, grow
from .engine.settings import Settings
from .engine.tree import Node, Tree
from .errors import InputError

__all__ = ["Grower", "InputError", "Node", "Settings", "Table", "Tree", "grow", "read_table"]
