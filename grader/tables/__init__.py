"""Tables as people save them (CSV, TSV, xlsx, xls, ods), and tables for people to open."""

from bayesquiz.grader.tables.delimited import write_csv
from bayesquiz.grader.tables.model import Converted, Row, Table
from bayesquiz.grader.tables.reading import parse_table, read_table
from bayesquiz.grader.tables.workbook import write_workbook

__all__ = [
    "Converted",
    "Row",
    "Table",
    "parse_table",
    "read_table",
    "write_csv",
    "write_workbook",
]
