"""A tree → files, one module per format."""

from id3.explain.answers import with_answers
from id3.figures.diagram import to_svg

from .dot import to_dot
from .formula import to_formula
from .page import to_page
from .python import to_python
from .report import to_html
from .spreadsheet import answers_file, ranked_file, table_file, to_csv
from .sql import to_sql
from .text import to_dict, to_json, to_rules, to_rules_csv

__all__ = [
    "answers_file",
    "ranked_file",
    "table_file",
    "to_csv",
    "to_dict",
    "to_dot",
    "to_formula",
    "to_html",
    "to_json",
    "to_page",
    "to_python",
    "to_rules",
    "to_rules_csv",
    "to_sql",
    "to_svg",
    "with_answers",
]
