"""The ledger: every row that was ever entered, and which of them stand.

Nothing in it is changed. A correction, a deletion and the taking back of either are new rows that
name the rows they supersede.
"""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from pathlib import PurePath

import pandas as pd

from ..errors import InputError
from ..records.event_fields import EVENT_COLUMNS
from .kinds import EventKind
from .log import OCCASION, Log, log_of, medicines
from .rows import TYPES, among, no_events

TYPED, FROM_FILE = "typed", "file:"
"""A row's source is the first, or the second and then its file's name."""
OWNER = "owner"
"""The author of whatever is entered with the farm's key, or by a command."""
LEDGER_TYPES = {
    **TYPES,
    **dict.fromkeys(["id", "source", "author"], "str"),
    "entered": "datetime64[us]",
    **dict.fromkeys(["action", "supersedes"], "str"),
}
"""`entered` is in UTC, and `supersedes` is any number of ids with spaces between them."""


class Action(StrEnum):
    ENTRY = auto()
    """A new event, or a correction if it supersedes any row."""
    DELETION = auto()
    TAKING_BACK = auto()


def source_of(files: Sequence[str]) -> str:
    names = ", ".join(PurePath(name).name for name in files)
    return FROM_FILE + names.encode(errors="replace").decode()


def new_rows(
    events: pd.DataFrame,
    origin: str | pd.Series,
    source: str | pd.Series = TYPED,
    action: Action = Action.ENTRY,
    supersedes: Collection[str] = (),
) -> pd.DataFrame:
    """Checked events as rows of a ledger, entered now.

    An id comes from what its row says and from its `origin`: the id that a form got when it
    opened, or the herd of a file. So the same row from the same place is the same row again.
    """
    said = events[EVENT_COLUMNS].drop(columns="herd").astype(str).fillna("")
    said = said.assign(origin=origin, action=action.value)
    lines = map("\x1f".join, zip(*(column.tolist() for _, column in said.items()), strict=True))
    rows = events[EVENT_COLUMNS].assign(
        id=[hashlib.sha256(line.encode()).hexdigest()[:16] for line in lines],
        source=source,
        author=OWNER,
        entered=pd.Timestamp.now("UTC").tz_localize(None),
        action=action.value,
        supersedes=" ".join(supersedes),
    )
    return rows.astype(LEDGER_TYPES).drop_duplicates("id")


_NO_ROWS = new_rows(no_events(), "")


def superseded_by(rows: pd.DataFrame) -> set[str]:
    return {id for ids in rows["supersedes"].unique() for id in ids.split()}


@dataclass(frozen=True, eq=False)
class Ledger:
    rows: pd.DataFrame = field(default_factory=lambda: _NO_ROWS)
    """In the order of their entry, with the columns of `LEDGER_TYPES` and a unique index."""

    @cached_property
    def changes(self) -> pd.DataFrame:
        """The corrections and deletions that have not been taken back."""
        rows = self.rows[self.rows["supersedes"] != ""]
        takes_back = rows["action"] == Action.TAKING_BACK
        return rows[~takes_back & ~rows["id"].isin(superseded_by(rows[takes_back]))]

    @cached_property
    def replaced(self) -> pd.DataFrame:
        return self.with_ids(superseded_by(self.changes))

    @cached_property
    def standing(self) -> pd.DataFrame:
        rows = self.rows
        in_force = (rows["supersedes"] == "") | rows.index.isin(self.changes.index)
        replaced = rows.index.isin(self.replaced.index)
        return rows[in_force & ~replaced & (rows["action"] == Action.ENTRY)]

    @cached_property
    def _log(self) -> Log:
        return log_of(self.standing)

    @property
    def log(self) -> pd.DataFrame:
        return self._log.events

    def rows_behind(self, labels: Collection[int]) -> pd.DataFrame:
        """The standing rows that tell of these events of the `log`."""
        return self.standing[self._log.of_rows.isin(labels)]

    def events_of(self, ids: Collection[str]) -> pd.DataFrame:
        """The events of the `log` that these rows tell of."""
        return self.log.loc[self._log.of_rows[among(self.standing["id"], ids)].unique()]

    def with_ids(self, ids: Collection[str]) -> pd.DataFrame:
        return self.rows[among(self.rows["id"], ids)]

    def unseen(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[~among(rows["id"], self.rows["id"])]

    def history(self, rows: pd.DataFrame) -> pd.DataFrame:
        """These rows, with all that they supersede and all that supersede them, oldest first."""
        links = self.rows[self.rows["supersedes"] != ""]
        chains = [{id, *ids.split()} for id, ids in links[["id", "supersedes"]].to_numpy()]
        found = set(rows["id"])
        while joined := [c for c in chains if not (c.isdisjoint(found) or c <= found)]:
            found = found.union(*joined)
        return self.with_ids(found)

    @cached_property
    def reversible(self) -> pd.DataFrame:
        """The user's changes that can be taken back: each event's latest."""
        changes = self.changes[self.changes["source"] == TYPED]
        present = set(self.replaced["id"])
        restores = [not present.isdisjoint(ids.split()) for ids in changes["supersedes"]]
        return changes[~changes.index.isin(self.replaced.index) & pd.array(restores, bool)]

    def corrected(self, ids: Sequence[str], events: pd.DataFrame, form: str) -> pd.DataFrame:
        """The rows that put `events` in place of those with these ids. No events is a deletion."""
        old = self.with_ids(ids)
        action = Action.ENTRY if len(events) else Action.DELETION
        said = events if len(events) else log_of(old).events.head(1)
        rows = new_rows(said, " ".join([form, *ids]), TYPED, action, ids)
        is_repeat = len(rows) > 0 and self.unseen(rows).empty
        if not is_repeat and self.standing["id"].isin(ids).sum() < len(ids):
            raise _changed_meanwhile()
        return rows

    def taken_back(self, id: str) -> pd.DataFrame:
        """The row that takes back a change, with any other quarters that it was made for."""
        change = self.with_ids([id])
        if len(change) and id not in self.changes["id"].tolist():
            return _NO_ROWS
        whole = self.reversible[self.reversible["supersedes"].isin(change["supersedes"])]
        if whole.empty:
            raise _changed_meanwhile()
        return new_rows(change, id, TYPED, Action.TAKING_BACK, whole["id"].tolist())

    def overruled(self, rows: pd.DataFrame) -> pd.Series:
        """Of a file's rows, those that only say again what the user has corrected or deleted.

        Each has the id of the row that she changed. One with another milk date is news.
        """
        changed = self.with_ids(superseded_by(self.changes[self.changes["source"] == TYPED]))
        return repeats_of(changed[changed["source"] != TYPED], rows)


def repeats_of(old: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """For each of `rows` that has no product, organism or milk date but an `old` one's, its id."""
    rows = rows[rows["date"].isin(old["date"]) & among(rows["cow"], old["cow"])]
    old = old[old["date"].isin(rows["date"])]
    new, known = (
        frame[OCCASION].assign(
            medicine=medicines(frame),
            organism=frame["result"].where(frame["event"] == EventKind.CULTURE, ""),
            milk=frame["milk_ok_date"],
        )
        for frame in (rows, old)
    )
    new["milk"] = new.groupby([*OCCASION, "medicine"], observed=True)["milk"].transform("max")
    pairs = new.reset_index(names="row").merge(
        known.assign(id=old["id"]), on=OCCASION, suffixes=("", "_old")
    )
    for name, blank in (("medicine", ""), ("organism", ""), ("milk", pd.NaT)):
        pairs = pairs[pairs[name].isin([blank]) | (pairs[name] == pairs[f"{name}_old"])]
    return pairs.drop_duplicates("row").set_index("row")["id"]


def _changed_meanwhile() -> InputError:
    return InputError("Somebody has changed this event meanwhile. Open her events again.")
