"""The ledger's rows in the database. Each is a line of JSON, which Arrow reads all at once."""

import io
import json
import sqlite3
import zlib
from collections.abc import Collection, Iterable

import pandas as pd
import pyarrow as pa
import pyarrow.json

from ..events.ledger import LEDGER_TYPES, Action, Ledger
from ..events.rows import checked_events
from ..records.event_fields import EVENT_DATES

_IN_ENTRY = [name for name in LEDGER_TYPES if name != "herd"]
_TYPES = {
    **dict.fromkeys(_IN_ENTRY, pa.string()),
    **dict.fromkeys(EVENT_DATES, pa.timestamp("s")),
    "entered": pa.timestamp("us"),
    "grade": pa.float64(),
}
_OPTIONS = pa.json.ParseOptions(pa.schema(_TYPES), unexpected_field_behavior="error")


def append(database: sqlite3.Connection, rows: pd.DataFrame) -> None:
    """Rows of a ledger, with their herds' ids. One that is there already is passed over."""
    texts = {name: rows[name].astype(str).fillna("") for name in _IN_ENTRY if name != "grade"}
    columns = {name: column.tolist() for name, column in texts.items()}
    columns["grade"] = rows["grade"].fillna(0).astype(int).tolist()
    entries = (
        json.dumps(
            {name: value for name, value in zip(columns, values, strict=True) if value},
            separators=(",", ":"),
        )
        for values in zip(*columns.values(), strict=True)
    )
    database.executemany(
        "INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?, ?)",
        (
            (id, herd, entry, zlib.crc32(entry.encode()))
            for id, herd, entry in zip(columns["id"], rows["herd"].tolist(), entries, strict=True)
        ),
    )


def read_after(database: sqlite3.Connection, number: int) -> pd.DataFrame:
    """The later rows, by number. Raises ValueError for what `append` never writes."""
    found = database.execute(
        "SELECT number, herd, CAST(entry AS BLOB), checksum FROM events"
        " WHERE number > ? ORDER BY number",
        [number],
    ).fetchall()
    if not found:
        return Ledger().rows
    numbers, herds, entries, checksums = zip(*found, strict=True)
    if tuple(map(zlib.crc32, entries)) != checksums:
        raise ValueError("checksum")
    lines = io.BytesIO(b"\n".join(entries))
    rows = pa.json.read_json(lines, parse_options=_OPTIONS).to_pandas().assign(herd=herds)
    events = checked_events(rows)
    entered = rows[list(LEDGER_TYPES)].drop(columns=list(events)).fillna({"supersedes": ""})
    if not entered["action"].isin(list(Action)).all() or entered["id"].duplicated().any():
        raise ValueError("not a ledger")
    if entered.drop(columns="entered").isna().any(axis=None):
        raise ValueError("not a ledger")
    return events.join(entered).astype(LEDGER_TYPES).set_axis(pd.Index(numbers, "int64"))


def mark_of(database: sqlite3.Connection, number: int | None = None) -> tuple[int, str]:
    """The number and entry of the last row, or of the last up to this number."""
    last = database.execute(
        "SELECT number, entry FROM events WHERE number <= ? ORDER BY number DESC LIMIT 1",
        [2**62 if number is None else number],
    ).fetchone()
    return last or (0, "")


def count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM events").fetchone()[0])


def note_upload(database: sqlite3.Connection, upload: int, ids: Iterable[str]) -> None:
    """A row stays for as long as any upload that told of it does."""
    database.executemany(
        "INSERT OR IGNORE INTO upload_events SELECT ?, number FROM events WHERE id = ?",
        ((upload, id) for id in ids),
    )


def numbers_of_upload(database: sqlite3.Connection, upload: int) -> list[int]:
    found = database.execute("SELECT event FROM upload_events WHERE upload = ?", [upload])
    return [number for (number,) in found]


def drop_upload(database: sqlite3.Connection, upload: int) -> None:
    database.execute(
        "DELETE FROM events WHERE number IN (SELECT event FROM upload_events WHERE upload = :upload"
        " EXCEPT SELECT event FROM upload_events WHERE upload != :upload)",
        {"upload": upload},
    )
    database.execute("DELETE FROM upload_events WHERE upload = ?", [upload])


def drop_herd(database: sqlite3.Connection, herd: str) -> None:
    own = "SELECT number FROM events WHERE herd = ?"
    database.execute(f"DELETE FROM upload_events WHERE event IN ({own})", [herd])
    database.execute("DELETE FROM events WHERE herd = ?", [herd])


def move(database: sqlite3.Connection, numbers: Collection[int], herd: str) -> None:
    moves = ((herd, number) for number in numbers)
    database.executemany("UPDATE events SET herd = ? WHERE number = ?", moves)
