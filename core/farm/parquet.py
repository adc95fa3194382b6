"""Rows of tests as Parquet. They are keyed by herd, tag and date, and not by timeline."""

from collections.abc import Callable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from ..records.fields import DATES, DETAILS, FIELDS, Kind, saved_columns

MOST_ROWS, MOST_BYTES_A_ROW = 20_000_000, 300
_TYPES = {
    Kind.TEXT: pa.dictionary(pa.int32(), pa.string()),
    Kind.DATE: pa.timestamp("ms"),
    Kind.DETAIL: pa.string(),
}
_FLAGS = ("date_estimated", "overrules")


def _type(name: str) -> pa.DataType:
    return pa.bool_() if name in _FLAGS else _TYPES.get(FIELDS[name].kind, pa.float64())


def to_parquet(rows: pd.DataFrame) -> bytes:
    names = [*saved_columns(rows), *rows.columns.intersection(["overrules"])]
    tags = {name: rows[name].cat.remove_unused_categories() for name in ("herd", "cow")}
    rows = rows[names].assign(**tags).astype(dict.fromkeys(rows.columns.intersection(DETAILS), str))
    columns = {name: pa.array(rows[name]).cast(_type(name)) for name in rows}
    file = pa.BufferOutputStream()
    pa.parquet.write_table(pa.table(columns), file, compression="zstd")
    content: bytes = file.getvalue().to_pybytes()
    return content


def from_parquet(content: bytes, most_rows: int) -> pd.DataFrame | None:
    """None past the limit. Raises ValueError or KeyError for what `to_parquet` never writes."""
    rows = read_parquet(content, most_rows, _type)
    return rows if rows is None else rows.astype(dict.fromkeys(DATES, "datetime64[s]"))


def read_parquet(
    content: bytes, most_rows: int, type_of: Callable[[str], pa.DataType]
) -> pd.DataFrame | None:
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
