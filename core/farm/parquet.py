"""Rows of tests or events as Parquet. They are keyed by herd, tag and date, and not by timeline."""

from collections.abc import Callable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from ..records.events.log import checked_events
from ..records.fields import DATES, DETAILS, FIELDS, Kind, saved_columns

MOST_ROWS, MOST_BYTES_A_ROW = 20_000_000, 300
_TYPES = {
    Kind.TEXT: pa.dictionary(pa.int32(), pa.string()),
    Kind.DATE: pa.timestamp("ms"),
    Kind.DETAIL: pa.string(),
}
TypeOf = Callable[[str], pa.DataType]
_FLAGS = ("date_estimated", "overrules")


def _type(name: str) -> pa.DataType:
    return pa.bool_() if name in _FLAGS else _TYPES.get(FIELDS[name].kind, pa.float64())


def _event_type(name: str) -> pa.DataType:
    return {"grade": pa.float64()}.get(name, _TYPES[Kind.DATE] if "date" in name else pa.string())


def to_parquet(rows: pd.DataFrame) -> bytes:
    names = [*saved_columns(rows), *rows.columns.intersection(["overrules"])]
    tags = {name: rows[name].cat.remove_unused_categories() for name in ("herd", "cow")}
    rows = rows[names].assign(**tags).astype(dict.fromkeys(rows.columns.intersection(DETAILS), str))
    return _written(rows, _type)


def events_to_parquet(events: pd.DataFrame) -> bytes:
    return _written(events.astype({"event": str}), _event_type)


def _written(rows: pd.DataFrame, type_of: TypeOf) -> bytes:
    columns = {name: pa.array(rows[name]).cast(type_of(name)) for name in rows}
    file = pa.BufferOutputStream()
    pa.parquet.write_table(pa.table(columns), file, compression="zstd")
    content: bytes = file.getvalue().to_pybytes()
    return content


def from_parquet(content: bytes, most_rows: int) -> pd.DataFrame | None:
    """None past the limit. Raises ValueError or KeyError for what `to_parquet` never writes."""
    rows = _read(content, most_rows, _type)
    return rows if rows is None else rows.astype(dict.fromkeys(DATES, "datetime64[s]"))


def events_from_parquet(content: bytes, most_rows: int) -> pd.DataFrame | None:
    events = _read(content, most_rows, _event_type)
    return events if events is None else checked_events(events)


def _read(content: bytes, most_rows: int, type_of: TypeOf) -> pd.DataFrame | None:
    try:
        file = pa.parquet.ParquetFile(pa.py_buffer(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        size = sum(group.total_byte_size for group in groups)
        if file.metadata.num_rows > most_rows or size > MOST_BYTES_A_ROW * most_rows:
            return None
        if any(column.type != type_of(column.name) for column in file.schema_arrow):
            raise ValueError("unexpected columns")
        rows: pd.DataFrame = file.read().to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise ValueError("not Parquet") from error
    return rows
