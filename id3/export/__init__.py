"""A tree → files, one module per format."""

from id3.explain.answers import with_answers
from id3.figures.diagram import to_dot

from .formula import to_formula
from .nested import to_dict, to_json
from .python import to_python
from .report import to_html
from .rules import to_rules, to_rules_csv
from .spreadsheet import answers_file, table_file, to_csv
from .sql import to_sql

__all__ = [
    "answers_file",
    "table_file",
    "to_csv",
    "to_dict",
    "to_dot",
    "to_formula",
    "to_html",
    "to_json",
    "to_python",
    "to_rules",
    "to_rules_csv",
    "to_sql",
    "with_answers",
]
