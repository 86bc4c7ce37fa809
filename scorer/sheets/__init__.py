"""Score sheets: a ten-phase game as a CSV file or a workbook."""

from scorer.sheets.files import MAX_SHEET_BYTES, MAX_SHEET_ROWS
from scorer.sheets.reader import Sheet, read_sheet
from scorer.sheets.writer import write_sheet

__all__ = ["MAX_SHEET_BYTES", "MAX_SHEET_ROWS", "Sheet", "read_sheet", "write_sheet"]
