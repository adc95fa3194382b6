import datetime
import gzip
import re

import pandas as pd
import pytest

from core.errors import InputError
from core.records.choices import Question
from core.records.history import history_file
from core.records.limits import Limits
from tests.files import column, ods, read, xlsx, zipped

HEAD = "cow,test_date,scc\n"
MARCH = f"{HEAD}007,2024-03-15,80\n8,2024-03-15,300\n"
APRIL = f"{HEAD}007,2024-04-15,90\n8,2024-04-15,400\n"
ODS_ROW = (
    '<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value="1" '
    'table:number-columns-repeated="{columns}" office:value-type="float"/></table:table-row>'
)
DAY = datetime.date(2024, 3, 15)


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(MARCH.encode()),
        zipped({"a/march.csv": MARCH, "__MACOSX/._march.csv": "x", "notes.pdf": "x"}),
        MARCH.replace(",", "\t").encode("utf-16"),
        MARCH.replace(",", "|").replace("\n", "\r"),
        MARCH.replace(",", "   "),
        f"sep=;\n{MARCH.replace(',', ';')}",
        f"Herd report, March\n\n,,\n{MARCH}\nTotal,,190\nPrinted by the lab\n",
        "Cow,Test,SCC\nID,Date,x1000\n007,2024-03-15,80\n8,2024-03-15,300\n",
        "Cow,Test date,Previous,Current\n,,SCC,SCC\n007,2024-03-15,,80\n8,2024-03-15,,300\n",
        "牛号,采样日期,体细胞数(万/ml)\n007,2024-03-15,8\n8,2024-03-15,30\n合计,,19".encode(
            "gb18030"
        ),
        "N° travail;Date contrôle;Cellules\n007;15/03/24;80\n8;15/03/24;300".encode("cp1252"),
        xlsx(
            Notes=[["Read me"]],
            Data=[[], ["", "Cow", "Date", "SCC"], ["", "007", DAY, 80], ["", 8.0, DAY, 300]],
        ),
        MARCH.replace("scc\n", "scc\n---,---,---\n").replace("300", "３００．０"),
        "Cow,15/03/2024,Average\n007,80,80\n8,300,300\n",
    ],
    ids=range(14),
)
def test_containers_and_shapes(content):
    table = read(content).table
    assert table[["cow", "scc"]].to_numpy().tolist() == [["007", 80], ["8", 300]]
    assert set(table["test_date"].dt.date) == {DAY}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_accents_survive_in_a_very_short_file(encoding):
    tag = "Deë Rîbü-Leçmârä" if encoding == "utf-8" else "Éowyn"
    assert column("cow", f"{HEAD}{tag},2024-03-15,80".encode(encoding)) == [tag]


def test_an_ods_file_with_the_usual_million_empty_rows():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ["".join(map(cell.format, line.split(","))) for line in MARCH.splitlines()]
    filled = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    empty = re.sub(r" office:value[^ /]*", "", ODS_ROW.format(rows=1_048_000, columns=1024))
    assert column("scc", ods(filled + empty)) == [80, 300]


def test_every_row_is_accounted_for():
    records = read("""
        cow,test_date,fat,scc
        1,2024-03-15,4.1,80
        1,2024-03-15,4.1,80
        2,2024-03-15,3.9,100
        2,2024-03-15,3.9,700
        ,2024-03-15,4.0,90
        3,soon,4.0,90
        4,2024-03-15,3073,120
        5,2024-03-15,3,8,55
        cow,test_date,fat,scc
        Average,,4.0,200
    """)
    assert (records.rows_read, records.rows_used) == (10, 3)
    assert records.table[["cow", "scc"]].to_numpy().tolist() == [["1", 80], ["2", 700], ["4", 120]]
    reasons = records.problems().set_index("Line")["Reason"].to_dict()
    assert reasons == {
        2: "repeat of another row",
        4: "disagrees with another row for this cow and date; the higher count was kept",
        6: "no cow number",
        7: "no readable test date",
        8: "Fat “3073” is not possible",
        9: "cells do not line up with the headers",
        10: "repeated header",
        11: "subtotal or footer",
    }


def test_a_blank_between_spaces_does_not_shift_the_count():
    records = read(
        "cow  test_date  fat  scc  dim\n1  2024-03-15  4.1  80  30\n2  2024-03-15       900  40"
    )
    assert (records.table["scc"].tolist(), len(records.set_aside)) == ([80], 1)


def test_notes_under_no_header_and_excels_text_formula_are_harmless():
    assert column("cow", 'cow,test_date,scc,\n="007",2024-03-15,80,lame\n8,2024-03-15,90,') == [
        "007",
        "8",
    ]


def test_a_file_that_is_mostly_unusable_is_refused():
    with pytest.raises(InputError, match="30 of its 32 rows cannot be used: no cow number"):
        read(MARCH + ",2024-04-15,80\n" * 30)


def test_files_in_different_units_merge_in_any_order():
    cells = "Ear tag;Test date;SCC\n7;15.04.2024;90.000\n8;15.04.2024;400.000\n"
    assert column("scc", MARCH, cells) == column("scc", cells, MARCH, MARCH) == [80, 90, 300, 400]
    assert column("cow", MARCH, cells) == ["007", "007", "8", "8"]


def test_tags_that_differ_only_in_zeros_stay_apart_within_a_file():
    assert column("cow", f"{MARCH}7,2024-03-15,50\n9.0,2024-03-15,50") == ["007", "7", "8", "9"]


@pytest.mark.parametrize(
    ("header", "cells", "field", "expected"),
    [
        ("Milk (lbs)", [22, 44, 66], "milk", [9.98, 19.96, 29.94]),
        ("Milk", [66, 88, 110], "milk", [29.94, 39.92, 49.9]),
        ("Milk", [22, 30, 110], "milk", [22, 30, 110]),
        ("Milk (kg)", [40, 48, 55], "milk", [40, 48, 55]),
        ("Milk", [220, 301, 355], "milk", [22, 30.1, 35.5]),
        ("Urea", [20, 25, 30], "urea", [20, 25, 30]),
        ("Urea (mg/L)", [40, 50, 60], "urea", [4, 5, 6]),
        ("Harnstoff", [200, 250, 300], "urea", [20, 25, 30]),
        ("Urea mmol/L", [3, 4, 5], "urea", [18, 24, 30]),
        ("MUN", [10, 12, 20], "urea", [21.4, 25.68, 42.8]),
        ("尿素氮(mg/dl)", [10, 12, 20], "urea", [21.4, 25.68, 42.8]),
        ("Litres", [10, 20, 30], "milk", [10.3, 20.6, 30.9]),
        ("TB", [38, 41, 70], "fat", [3.8, 4.1, 7]),
        ("Fat", [380, 410, 700], "fat", [3.8, 4.1, 7]),
        ("Fat", [7.5, 9, 12], "fat", [7.5, 9, 12]),
    ],
)
def test_measures_arrive_in_kg_and_percent(header, cells, field, expected):
    rows = "".join(f"{cow},2024-03-15,80,{cell}\n" for cow, cell in enumerate(cells))
    records = read(f"cow,test_date,scc,{header}\n{rows}")
    assert records.table[field].tolist() == expected
    if field != "milk":
        assert bool(records.notes) == (cells != expected)


def test_previous_counts_become_history_until_dated_tests_cover_them():
    single = "ID,TDAT,DIM,SCC,SCC_1,SCC_2\n007,2024-04-15,100,90,70,0\n"
    assert column("scc", single) == [70, 90]
    assert column("date_estimated", single) == [True, False]
    assert column("scc", single, MARCH)[:2] == [80, 90]
    assert column("scc", history_file(read(single).table), MARCH)[:2] == [80, 90]


def test_the_user_names_unknown_columns():
    text = "Bete,Jour J,Comptage X\n1,2024-03-15,80"
    with pytest.raises(Question, match=r"as cow or test date or SCC\. The columns are: Bete"):
        read(text)
    assert column(
        "scc", text, columns={"cow": "bete", "test_date": "Jour J", "scc": "Comptage X"}
    ) == [80]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (HEAD, "no rows under them"),
        ("cow,test_date,milk\n1,2024-03-15,30", "recognised as SCC"),
        ("cow,test_date,scc,scc\n1,2024-03-15,30,50", "No single column"),
        (f"{HEAD}1,2024-03-15,0", "no SCC results"),
        (f"{HEAD}1,March,80", "no usable rows: no readable test date"),
        (f'{MARCH}"1,2024-03-15,80\n2,2024-03-15,80', "left open"),
        (b"%PDF-1.7", "is a PDF"),
        (xlsx(A=[["cow"]])[:300], "damaged"),
        ("cow,test_date,scc,herdlens_history\n1,2024-03-15,80,2", "newer Herdlens"),
    ],
    ids=range(10),
)
def test_errors_name_their_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"0" * 1_100_000), "1 MB after unpacking"),
        (zipped({"a.csv": "0" * 1_100_000}), "1 MB after unpacking"),
        (HEAD + "1,2024-03-15,80\n" * 101, "100 rows"),
        ("cow,test_date,scc" + ",x" * 20, "10 columns"),
        (xlsx(A=[["cow", *[None] * 16_000, "far"]]), "10 columns"),
        (ods(ODS_ROW.format(rows=3_000_000, columns=5)), "more memory than a workbook"),
        (ods(ODS_ROW.format(rows=3_000, columns=5)), "100 rows"),
    ],
    ids=range(7),
)
def test_limits(content, message):
    with pytest.raises(InputError, match=message):
        read(content, limits=Limits(megabytes=1, rows=100, columns=10))


def test_a_version_1_history_file_opens_whole():
    saved = (
        "\ufeffherd,cow,test_date,calving_date,parity,dim,milk,fat,protein,lactose,urea,scc,"
        "date_estimated,herdlens_history\n"
        "A,'=1+1,2024-03-15,2024-03-05,2,10,61.5,4.1,3.2,4.8,14,4.5,no,1\n"
    )
    (row,) = read(saved).table.to_numpy().tolist()
    dates = map(pd.Timestamp, ["2024-03-15", "2024-03-05"])
    assert row[:13] == ["A", "=1+1", *dates, 2, 10, 61.5, 4.1, 3.2, 4.8, 14, 4.5, False]
