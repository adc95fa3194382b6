"""A small file is read cheaply, or refused before it costs anything."""

import gzip
import io

import psutil
import pytest
import xlsxwriter

from core.errors import InputError
from core.records.limits import Limits
from tests.files import read, xlsx

HEAD = "cow,test_date,scc,note\n"
ROWS = [["cow", "test_date", "scc"], *([cow, "2024-03-15", 80] for cow in range(1, 6))]


def workbook(rows, **others):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        for place, value in others.items():
            sheet.write(place, value)
    return out.getvalue()


@pytest.mark.parametrize("places", [["ALB99000"], ["XFD1048576"], ["A900000"], ["ALB2", "B9000"]])
def test_stray_cells_are_left_out_by_name(places):
    records = read(workbook(ROWS, **dict.fromkeys(places, "x")))
    assert (len(records.table), records.problem_count) == (5, 0)
    assert records.notes[-1].endswith(f"were left out: {', '.join(places)}.")


def test_a_record_far_below_the_others_is_not_a_stray():
    late = {"A99000": 6, "B99000": "2024-03-15", "H99000": "x", "C99000": 900}
    assert read(workbook(ROWS, **late)).table["scc"].tolist() == [80] * 5 + [900]


def test_one_long_note_in_every_row_is_refused():
    rows = [[*ROWS[0], "note"], *([cow, "2024-03-15", 80, "a b " * 8000] for cow in range(12_000))]
    with pytest.raises(InputError, match="a long text in many cells"):
        read(workbook(rows))


def test_the_workbook_reader_ends_with_the_upload():
    before = set(psutil.Process().children())
    assert len(read(xlsx(A=ROWS), xlsx(A=ROWS)).table) == 5
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEAD}1,2024-03-15,80,{'a' * 14_000_000}", "far more than its size"),
        (f"{HEAD}1,2024-03-15,80,{'é' * 1_000_000}", "32,767 characters in one cell"),
        (f"{HEAD}1,2024-03-15,80,{'a' * 32_768}", "32,767 characters in one cell"),
        (HEAD + "1,2024-03-15,80,\n" * 200_000, "far more than its size"),
        (f"cow,test_date,scc{',a' * 900}\n" + "1\n" * 9_000, "nearly all blank"),
    ],
    ids=["packed", "huge cell", "long cell", "rows", "blanks"],
)
def test_what_would_grow_out_of_proportion_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(gzip.compress(text.encode()))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("2024-01-15,2024-02-15,2024-03-15", "80,90,100"),
        ("test_date,SCC,SCC_1,SCC_2", "2024-03-15,80,90,100"),
        ("TD1_DIM,TD1_SCC,TD2_DIM,TD2_SCC,TD3_DIM,TD3_SCC", "10,2.5,40,2.7,70,3.1"),
    ],
    ids=["dates", "previous counts", "PCDART"],
)
def test_each_count_in_a_row_counts_as_a_row(header, cells):
    lines = (f"{cow},2023-12-01,{cells}\n" for cow in range(10))
    text = f"cow,calving_date,{header}\n{''.join(lines)}"
    assert len(read(text, limits=Limits(rows=30)).table) == 30
    with pytest.raises(InputError, match="29 rows"):
        read(text, limits=Limits(rows=29))
