"""One table's values, and the account of how they were understood."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...units import Bools, Floats
from ..choices import Choices, DateOrder, MilkUnit, SccUnit
from ..fields import LABELS
from ..layout.table import Table
from ..text.cells import Column
from .tags import read_tags


@dataclass
class Reading:
    table: Table
    choices: Choices
    values: dict[str, Floats] = field(default_factory=dict)
    """Each numeric field that was read. Dates are days since 1970."""
    scc_unit: SccUnit = SccUnit.THOUSANDS
    scc_unit_reason: str = "you chose it"
    milk_unit: MilkUnit | None = None
    milk_unit_guessed: bool = False
    date_order: DateOrder | None = None
    notes: list[str] = field(default_factory=list)
    """Each rescaling, and whatever else was worked out rather than read."""
    blanked: list[tuple[int, str]] = field(default_factory=list)
    """The row of each value that was left blank, and why."""
    events: pd.DataFrame = field(default_factory=pd.DataFrame)
    """In place of `values`, for a table of events."""

    def __getitem__(self, name: str) -> Floats:
        return self.values[name] if name in self.values else np.full(len(self.table.lines), np.nan)

    def store(self, name: str, column: Column, values: Floats, kind: str = "number") -> None:
        """Keep a column's values, naming each cell that held something else."""
        unread = np.isnan(values)
        values[~self.table.sound] = np.nan
        self.values[name] = values
        if unread.any():
            unread[unread] = column.take(np.flatnonzero(unread)).filled()
            self.blank(name, unread, f"is not a {kind}")

    def blank(self, name: str, rows: Bools, why: str) -> None:
        """Drop these rows' values, naming each."""
        column = self.table.column(name) or self.table.column("score")
        if column and rows.any():
            rows = rows & self.table.sound
            label = LABELS.get(name, "An earlier SCC")
            self.blanked += [
                (i, f"{label} “{column[i]}” {why}") for i in np.flatnonzero(rows).tolist()
            ]
            self.values[name] = np.where(rows, np.nan, self.values[name])

    def tags(self, name: str) -> pd.Categorical:
        """A text field, empty where the file has none."""
        return read_tags(self.table, name)
