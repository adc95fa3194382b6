"""Excel 2003's XML spreadsheets."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from lxml import etree

from ...errors import InputError
from ..limits import Allowance
from ..text.cells import Sheet
from .grid import Grid
from .typed_cells import moment_text, number_text

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"
# A time of day alone is written on this date.
NO_DATE = "1899-12-31 "


def read_excel_xml(name: str, text: str, allowance: Allowance) -> list[Sheet]:
    """Every worksheet. A hidden one comes back empty."""
    data = text.lstrip().encode()
    try:
        # Whether a sheet is hidden is said after its cells, so finding out takes a pass of its own.
        hidden = etree.fromstring(data, _parser(_Visibility(name)))
        sheets = etree.fromstring(data, _parser(_Workbook(name, allowance, hidden)))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is damaged or was cut short. Export it again.") from error
    return [replace(sheets[0], name=name)] if len(sheets) == 1 else sheets


def _parser(target: object) -> etree.XMLParser:
    return etree.XMLParser(target=target, encoding="utf-8", resolve_entities=False)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _cell_text(kind: str, written: str) -> str:
    with suppress(ValueError):
        # Exporters call a tag such as 007 a number, and its zeros are worth keeping.
        if kind == "Number" and not re.fullmatch(r"0\d+", written):
            return number_text(float(written))
        if kind == "DateTime":
            moment = datetime.datetime.fromisoformat(written).replace(tzinfo=None)
            return moment_text(moment).removeprefix(NO_DATE)
    return written


class _Visibility:
    """Takes the parser's events, and finds for each sheet whether it is hidden."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._states: list[str] = []
        self._listening = False

    def doctype(self, *_: object) -> None:
        """Only here can entities be defined, and Excel never writes one."""
        raise InputError(f"{self._name} is not as Excel writes it. Save it again as xlsx.")

    def start(self, tag: str, _: Mapping[str, str]) -> None:
        self._listening = _local(tag) == "Visible" and bool(self._states)
        if _local(tag) == "Worksheet":
            self._states.append("")

    def data(self, text: str) -> None:
        if self._listening:
            self._states[-1] += text

    def close(self) -> list[bool]:
        return ["Hidden" in state for state in self._states]


class _Workbook:
    """Takes the parser's events, so that no tree of the whole file is ever in memory."""

    def __init__(self, name: str, allowance: Allowance, hidden: list[bool]) -> None:
        self._name, self._allowance, self._hidden = name, allowance, hidden
        self._sheets: list[Sheet] = []
        self._grid: Grid | None = None
        self._next_row = self._next_column = self._row = self._column = self._down = 0
        self._kind = ""
        self._words: list[str] | None = None
        self._in_comment = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        tag, given = _local(tag), {_local(key): value for key, value in attributes.items()}
        if tag == "Worksheet":
            self._start_sheet(f"{self._name} [{given.get('Name', len(self._sheets) + 1)}]")
        elif tag == "Row":
            self._row = _place(given, self._next_row)
            self._next_row, self._next_column = self._row + 1 + _count(given, "Span"), 0
        elif tag == "Cell":
            self._column, self._down = _place(given, self._next_column), _count(given, "MergeDown")
            self._next_column = self._column + 1 + _count(given, "MergeAcross")
        elif tag == "Comment":
            self._in_comment = True
        elif tag == "Data" and not self._in_comment:
            self._kind, self._words = given.get("Type", ""), []

    def data(self, text: str) -> None:
        if self._words is not None:
            self._words.append(text)

    def end(self, tag: str) -> None:
        tag = _local(tag)
        if tag == "Comment":
            self._in_comment = False
        elif tag == "Data" and self._words is not None:
            text, self._words = _cell_text(self._kind, "".join(self._words).strip()), None
            if self._grid:
                self._grid.put(self._row, self._column, text, self._down + 1)
        elif tag == "Worksheet" and self._grid:
            self._sheets.append(self._grid.sheet())
            self._grid = None

    def close(self) -> list[Sheet]:
        return self._sheets

    def _start_sheet(self, name: str) -> None:
        self._next_row = 0
        if self._hidden[len(self._sheets)]:
            self._sheets.append(Sheet(name, [], hidden=True))
        else:
            self._grid = Grid(name, self._allowance)


def _count(attributes: Mapping[str, str], name: str) -> int:
    return max(int(attributes.get(name, 0)), 0)


def _place(attributes: Mapping[str, str], following: int) -> int:
    """A row or cell follows the last one, unless its index, from 1, skips ahead."""
    return max(_count(attributes, "Index") - 1, following)
