"""From a file's bytes to records of text, whatever program saved it."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import chardet

from scorer.reasons import Code, Reason, RuleError
from scorer.sheets.cells import is_score, refusal
from scorer.sheets.table import Record

MAX_SHEET_BYTES = 4_000_000
MAX_SHEET_ROWS = 20_000
MOST_COLUMNS = 200

DELIMITERS = ",;\t|"
RULE = "rule"
"""The first cell of a line that states a rule."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAMPLE = 50_000
_INVISIBLE = "\ufeff\u200b\x1a"
_END = "end of file"


@dataclass(frozen=True)
class RuleLine:
    number: int
    name: str
    """In lower case with hyphens, however the sheet parts its words."""
    value: str


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def require_small(size: int) -> None:
    if size > MAX_SHEET_BYTES:
        raise RuleError(Code.SHEET_TOO_LARGE, most=MAX_SHEET_BYTES // 1_000_000)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding unless that is Unicode."""
    name = encoding or chardet.detect(data, max_bytes=MAX_SHEET_BYTES)["encoding"] or "utf-8"
    try:
        text = data.decode(name)
    except (ValueError, LookupError) as error:
        raise RuleError(Code.SHEET_WRONG_ENCODING if encoding else Code.SHEET_NOT_TEXT, text=name) from error
    if "\0" in text:
        raise RuleError(Code.SHEET_NOT_TEXT)
    is_unicode = codecs.lookup(name).name.startswith(("utf", "ascii"))
    # A spreadsheet may save a million empty rows below the last one.
    return text.rstrip(f"{DELIMITERS} \r\n"), "" if is_unicode else name


def other_encodings(data: bytes) -> dict[str, str]:
    """The encodings that read the file differently, the likeliest first, each with some sample words."""
    names: dict[str, str] = {}
    for guess in chardet.detect_all(data, ignore_threshold=True):
        if name := guess["encoding"]:
            words = re.findall(r"[^\s,;|\"]+", data[:_SAMPLE].decode(name, "replace"))
            special = dict.fromkeys(word[:20] for word in words if not word.isascii())
            names.setdefault(", ".join([*special][:3]), name)
    return {name: words for words, name in names.items()}


def delimiter_of(text: str) -> str:
    """The delimiter that most lines have. Titles and rule lines defeat `csv.Sniffer`."""
    lines = re.sub(r'"[^"\r\n]*"', "", text[:_SAMPLE]).splitlines()
    return max(DELIMITERS, key=lambda mark: (sum(mark in line for line in lines), "".join(lines).count(mark)))


def records(text: str, delimiter: str) -> Iterator[Record]:
    """The rows of a CSV text. An unclosed quote swallows our end mark; strict mode would refuse `"Ann" ,`."""
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        last = next(reader)
        for number, following in enumerate(reader, 1):
            yield _record(number, last)
            last = following
        if last == [_END]:
            return
    except csv.Error:
        pass
    raise refusal(number + 1, Reason(Code.SHEET_QUOTE))


def tabs(workbook: bytes) -> dict[str, list[Record]]:
    """The visible tabs of an .xlsx file. A formula gives the value that was saved with it."""
    import openpyxl  # It takes longer to import than all of the rules.

    try:
        parts = zipfile.ZipFile(io.BytesIO(workbook)).infolist()
        require_small(sum(part.file_size for part in parts if "/media/" not in part.filename))
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that it leaves out.
            book = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True, data_only=True)
            # One more of each, by which a sheet that is too large is refused.
            area = {"max_row": MAX_SHEET_ROWS + 1, "max_col": MOST_COLUMNS + 1}
            visible = (tab for tab in book.worksheets if tab.sheet_state == "visible")
            return {tab.title: list(_filled(tab.iter_rows(values_only=True, **area))) for tab in visible}
    except RuleError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise RuleError(Code.SHEET_WORKBOOK) from error


def _filled(rows: Iterable[tuple[object, ...]]) -> Iterator[Record]:
    for number, values in enumerate(rows, 1):
        if values.count(None) < len(values):
            yield _record(number, ("" if value is None else str(value) for value in values))


def _record(number: int, cells: Iterable[str]) -> Record:
    if number > MAX_SHEET_ROWS:
        raise RuleError(Code.SHEET_TOO_LONG, most=MAX_SHEET_ROWS)
    record = Record(number, [cell and cell.strip().strip(_INVISIBLE).strip() for cell in cells])
    if record.width > MOST_COLUMNS:
        raise RuleError(Code.SHEET_TOO_WIDE, most=MOST_COLUMNS)
    return Record(number, record.cells[: record.width])


def split_rules(rows: Iterable[Record], delimiter: str) -> tuple[list[RuleLine], list[Record]]:
    """The rule lines and the other rows, without empty ones, drawn lines and fences."""
    rules, others = [], []
    for record in rows:
        filled = [*record.filled.values()]
        if filled[1:] and filled[0].lower().rstrip(".:") == RULE and not is_score(filled[1]):
            name = re.sub(r"[\s_]+", "-", filled[1].lower())
            rules.append(RuleLine(record.number, name, delimiter.join(filled[2:])))
        elif "".join(filled).strip("-–—=_:") and not filled[0].startswith(("```", "sep=")):
            others.append(record)
    return rules, others
