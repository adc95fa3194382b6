"""The events of an upload, with an account of the rows that were not used."""

from collections import Counter
from dataclasses import replace

import pandas as pd

from ...errors import InputError
from ...records.choices import Question
from ...records.merging.herd_names import HerdNames
from ...records.opening import Upload
from ...records.reader import Records, file_notes, read_records
from ...records.values.reading import Reading
from ...units import counted
from ..holds import OLD_DOSE_DAYS
from ..kinds import SKIP, EventKind
from ..ledger import source_of
from ..rows import checked_events, no_events, respelled
from .herds import Tags, in_their_herds, tags_by_herd
from .new_herds import ask_about_new
from .values import NO_MEDICINE, UNKNOWN, read_event_values

NAMES_LISTED = 12


class UnknownEvents(Question):
    """Recent events have names that may stand for a treatment."""

    def __init__(self, file: str, recent: str, names: dict[str, int]) -> None:
        super().__init__(
            f"{file}: what does the event “{recent}” mean? If it is a treatment, her milk may "
            "have to stay out of the tank.",
            "events",
            {((recent, meaning),): meaning for meaning in (EventKind.TREATMENT.value, SKIP)},
        )
        self.files, self.names = [file], names


def with_events(
    records: Records,
    upload: Upload,
    herds: Tags,
    names: HerdNames,
    *,
    saving: bool,
    milk_matters: bool,
) -> Records:
    """The records of an upload's tests, with its events too. Each has its `source`.

    `herds` are those that are known, and `saving` is as for `ask_about_new`.
    Where `milk_matters`, a recent event that is not understood
    raises a `Question`, and otherwise it is left out and named.
    """
    readings = upload.read_events(read_event_values)
    if not readings:
        return replace(records, events=no_events().assign(source=""))
    unknown = Counter[str]()
    for reading in readings:
        unknown.update(_unknown_in(reading.events)["name"])
    for reading in readings if milk_matters else []:
        _ask_about_recent(reading, dict(unknown.most_common()))
    parts = [in_their_herds(_usable(reading), reading, herds, names) for reading in readings]
    faults = (
        pd.DataFrame({"file": number, "row": reading.events.index, "reason": reading.events.fault})
        for number, reading in enumerate(readings, len(records.readings))
    )
    records = replace(
        records,
        readings=[*records.readings, *(replace(r, events=pd.DataFrame()) for r in readings)],
        set_aside=pd.concat([records.set_aside, *(f[f["reason"] != ""] for f in faults)]),
        notes=[*records.notes, *file_notes(readings)],
        herds_joined=[
            *records.herds_joined,
            *(part["herd"].iloc[0] if part["herd"].nunique() == 1 else None for part in parts),
        ],
        events=respelled(pd.concat(parts, ignore_index=True), records.table),
        unknown_events=dict(unknown.most_common()),
    )
    own = tags_by_herd(records.events)
    ask_about_new(
        [herd for herd in own if herd not in herds], [*herds], own | herds, records, saving
    )
    return records


def read_events(upload: Upload, tests: pd.DataFrame) -> Records:
    """An upload's events alone, beside a checked table that is no farm's."""
    records = read_records(replace(upload, tables=[]), tests)
    herds = tags_by_herd(tests)
    return with_events(records, upload, herds, HerdNames(), saving=False, milk_matters=False)


def _unknown_in(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["fault"].str.startswith(UNKNOWN)]


def _ask_about_recent(reading: Reading, unknown: dict[str, int]) -> None:
    rows = _unknown_in(reading.events)
    recent = rows[rows["date"] >= pd.Timestamp.today() - pd.Timedelta(days=OLD_DOSE_DAYS)]
    if len(recent):
        raise UnknownEvents(reading.table.name, recent["name"].iloc[0], unknown)


def _usable(reading: Reading) -> pd.DataFrame:
    rows, file = reading.events, reading.table.name
    strange, skipped = _unknown_in(rows)["name"], rows.loc[rows["fault"] == NO_MEDICINE, "name"]
    usable = rows[rows["fault"] == ""]
    if usable.empty and strange.empty and skipped.empty:
        raise InputError(f"{file} has no usable rows: {rows['fault'].mode()[0]}.")
    if len(skipped):
        reading.notes.append(f"Skipped, as not about udders or medicines: {_tally(skipped)}.")
    if len(strange):
        reading.notes.append(f"Not used until you say what they mean: {_tally(strange)}.")
    for name in ("cow", "course", "event", "quarter"):
        usable = usable.explode(name)
    events = checked_events(usable.assign(date=usable["course"]))
    return events.assign(source=source_of([file]))


def _tally(names: pd.Series) -> str:
    counts = [f"{name[:30]} {rows:,}" for name, rows in names.value_counts().items()]
    others = [counted(len(counts) - NAMES_LISTED, "other name")] if counts[NAMES_LISTED:] else []
    return f"{counted(len(names), 'event')} ({', '.join([*counts[:NAMES_LISTED], *others])})"
