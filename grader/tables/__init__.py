"""Reading and writing tables (CSV, TSV, xlsx, xls, ods), with their headings and times. Nothing here knows a set."""

from bayesquiz.grader.tables.delimited import write_csv
from bayesquiz.grader.tables.model import Converted, Row, Table
from bayesquiz.grader.tables.reading import parse_table, read_table
from bayesquiz.grader.tables.workbook import workbook_bytes, write_workbook

__all__ = ["Converted", "Row", "Table", "parse_table", "read_table", "workbook_bytes", "write_csv", "write_workbook"]
