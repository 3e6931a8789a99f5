"""ID3 decision trees that explain themselves. See docs/library.md."""

from . import export
from .data.new_rows import read_rows
from .data.table import Table, read_table
from .engine.builder import Grower, grow
from .engine.node import Node
from .engine.tree import Tree
from .errors import InputError
from .evaluation.result import Evaluation
from .evaluation.splitting import hold_out
from .evaluation.tuning import tune
from .evaluation.validation import evaluate, evaluate_tuning
from .explain.groups import groups
from .figures.diagram import picture
from .settings import Settings

# The engine knows no words or pictures, so these two join it here.
Tree.groups = groups  # type: ignore[attr-defined]
Tree._repr_svg_ = picture  # type: ignore[attr-defined]  # what a notebook shows

__all__ = [
    "Evaluation",
    "Grower",
    "InputError",
    "Node",
    "Settings",
    "Table",
    "Tree",
    "evaluate",
    "evaluate_tuning",
    "export",
    "grow",
    "hold_out",
    "read_rows",
    "read_table",
    "tune",
]
