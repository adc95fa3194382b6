import csv
import io

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from core import csv_export
from core.csv_export import restored, to_csv


def test_each_kind_of_column(monkeypatch):
    monkeypatch.setattr(csv_export, "ROWS_AT_ONCE", 2)
    frame = pd.DataFrame(
        {
            "=cow": pd.Categorical(["007", None, 'a "b", c']),
            "day": pd.to_datetime(["2024-03-15", None, "2024-12-01"]),
            "scc": [-0.25, np.nan, 6093.0],
            "n": [-1, 0, 2],
        }
    )
    assert to_csv(frame, for_excel=False).decode().splitlines(keepends=True) == [
        "'=cow,day,scc,n\n",
        "007,2024-03-15,-0.25,-1\n",
        ",,,0\n",
        '"a ""b"", c",2024-12-01,6093,2\n',
    ]
    assert to_csv(frame.head(0)).decode() == "\ufeff'=cow,day,scc,n\n"


@given(st.lists(st.tuples(*[st.text("a,\"'=\n\r é", max_size=5)] * 2)))
def test_any_text_reads_back(rows):
    written = to_csv(pd.DataFrame(rows, columns=["a", "b"]), for_excel=False).decode()
    _, *found = csv.reader(io.StringIO(written, newline=""))
    assert [tuple(map(restored, row)) for row in found] == rows
