"""Score sheets: a ten-phase game as a CSV file."""

from scorer._sheets.grid import MAX_SHEET_BYTES, MAX_SHEET_ROWS
from scorer._sheets.reading import read_sheet
from scorer._sheets.writing import write_sheet

__all__ = ["MAX_SHEET_BYTES", "MAX_SHEET_ROWS", "read_sheet", "write_sheet"]
