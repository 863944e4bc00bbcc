"""Sheets on paper: a PDF each, and the teacher's keys, solutions and entry workbook."""
