"""Files whose dates, columns or units have to be worked out."""

import datetime

import pytest

from core.errors import InputError
from core.records.choices import Choices, MilkUnit, Nines, Question
from core.records.opening import Answers, open_files
from core.records.reader import read_records
from core.records.sheets.containers import File
from core.report.records_words import summary
from tests.files import column, read, xlsx

DAY = datetime.date(2024, 3, 15)


def listed(header, cells, date="2024-03-15", separator=","):
    rows = [("cow", "test_date", header), *((str(n), date, str(c)) for n, c in enumerate(cells))]
    return "\n".join(map(separator.join, rows))


def test_an_unknown_date_header_is_found_by_its_values():
    rows = "".join(f"{cow},2020-01-0{cow},2024-0{m}-15,80\n" for cow in (1, 2) for m in (3, 4))
    records = read(f"cow,dob,when,scc\n{rows}", test_date=DAY)
    assert records.table["test_date"].dt.month.tolist() == [3, 4, 3, 4]
    assert records.notes == ["“when” was taken as the test date."]


def test_one_typed_date_is_never_applied_where_cows_repeat():
    with pytest.raises(Question, match="several rows each") as asked:
        read("cow,dim,scc\n1,30,80\n1,60,900", test_date=DAY)
    assert asked.value.setting == "columns"
    with pytest.raises(InputError, match="one date cannot be right for both"):
        read("cow,scc\n1,80\n2,80", "cow,scc\n1,90\n2,70", test_date=DAY)
    assert column("scc", "cow,scc\n1,80", "cow,scc\n2,70", test_date=DAY) == [80, 70]


@pytest.mark.parametrize("typed", [None, DAY])
def test_lists_are_dated_by_calving_and_days_in_milk(typed):
    files = [f"ID,FDAT,DIM,SCC\n1,02/01/24,{d + 32},80\n2,03/04/24,{d},90" for d in (10, 40)]
    records = read(*files, test_date=typed)
    assert set(records.table["test_date"].astype(str)) == {"2024-03-14", "2024-04-13"}
    assert "14 Mar 2024" in records.notes[0]


def test_pcdarts_monthly_report():
    text = (
        "Index,BarnName,Milk,SCCS,SCCAct,PrvSCCAct,DIM_Tst,LastCalv\n9,IVY,44,4,200,50,51,1/25/2024"
    )
    table = read(text).table
    assert table[["cow", "scc"]].to_numpy().tolist() == [["9", 50], ["9", 200]]
    assert (table["test_date"].iloc[-1].date(), table["milk"].iloc[-1]) == (DAY, 19.96)


def test_pcdarts_history_report():
    text = "Index,LastCalv,TD01_DIM,TD01_SCC,TD002DIM,TD002SCC\n"
    text += "9*,1/25/2024,21,2.0,51,4.5\n8,3/6/2024,10,3.0,,"
    assert column("cow", text) == ["8", "9", "9"]
    assert column("scc", text) == [100, 50, 282.84]
    assert column("test_date", text) == ["2024-03-15", "2024-02-14", "2024-03-15"]


@pytest.mark.parametrize(("total", "daily"), [(175.7, 25.1), (98.5, None), (25.1, 25.1)])
def test_weekly_totals_invent_no_calvings_and_no_pounds(total, daily):
    rows = "".join(f"1,2024-03-{day},80,7,{total}\n" for day in (10, 17, 24))
    text = f"cow,test_date,scc,DaysInMilk,milk\n{rows}"
    assert column("calving_date", text) == [None] * 3
    assert column("milk", text) == [daily] * 3


@pytest.mark.parametrize("date", ["2024-03-15", "03/15/2024"])
@pytest.mark.parametrize("yields", [[36, 44, 85], [31, 40, 48]])
def test_kg_or_pounds_is_asked_where_both_are_plausible(yields, date):
    text = listed("scc,milk", [f"80,{milk}" for milk in yields], date)
    with pytest.raises(Question, match="kg or pounds"):
        read(text)
    assert column("milk", text, milk_unit=MilkUnit.KG) == yields


def test_a_guessed_milk_unit_is_shown():
    assert "pounds (judged by its size)" in summary(read(listed("scc,milk", ["80,70"] * 3)))


@pytest.mark.parametrize(
    ("usual", "large", "odd"),
    [
        ("80", "6,093", "1,25"),
        ("80", "6.093", "62.5"),
        ("80", "6093", "1,25"),
        ("80,0", "6093,0", "45000"),
        ("80000", "6093000", "1250"),
        ("80000", "6093000", "6093"),
    ],
)
def test_one_odd_cell_is_reported_and_rescales_nothing(usual, large, odd):
    records = read(listed("scc", [*[usual] * 8, large, odd], separator=";"))
    assert records.table["scc"].fillna(0).tolist() == [*[80] * 8, 6093, 0]
    assert records.problems()["Reason"].str.contains(odd).tolist() == [True]


def test_a_figure_that_could_be_either_is_not_read_as_a_clean_cow():
    assert column("scc", listed("scc x1000", ["62.5", "88.1", "1.250"])) == [62.5, 88.1, None]


@pytest.mark.parametrize(("usual", "nines", "count"), [(80, 9999, 9999), (80_000, 999_999, 1000)])
def test_many_nines_are_asked_about(usual, nines, count):
    text = listed("scc", [*[nines] * 3, *[usual] * 20])
    with pytest.raises(Question, match=f"3 counts are exactly {nines}"):
        read(text)
    assert column("scc", text, nines=Nines.COUNT).count(count) == 3
    assert column("scc", text, nines=Nines.MISSING).count(None) == 3
    assert column("scc", listed("scc", [nines, *[usual] * 20]))[0] == count
    assert column("scc", listed("scc", [*[nines] * 3, *[usual] * 200]))[0] == count


def test_a_code_for_missing_does_not_pass_for_another_unit():
    text = listed("scc", [*[999_999] * 6, *[80] * 20])
    assert set(column("scc", text, nines=Nines.MISSING)) == {None, 80}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Stock No,2024-03-15,2024-04-15\n7,80,90\n", {"cow": "Stock No"}),
        ("Title\nStock No,15.03.2024,15.04.2024\n7,80,90\n", {"cow": "Stock No"}),
        (
            "7,2024-03-15,80\n7,2024-04-15,90\n",
            {"cow": "Column 1", "test_date": "Column 2", "scc": "Column 3"},
        ),
    ],
)
def test_unknown_columns_can_be_picked_in_any_shape(text, columns):
    with pytest.raises(Question, match=columns["cow"]):
        read(text)
    assert column("scc", text, columns=columns) == [80, 90]


def test_any_sheet_can_be_picked_and_its_answer_covers_sheets_of_the_same_layout():
    notes = [["Cow", "Remark"], *[["7", "lame"]] * 5]
    months = {f"M{m}": [["Bete", "Date", "Taux"], ["7", f"2024-0{m}-15", 80]] for m in (3, 4)}
    files = [File("a", xlsx(Notes=notes, **months))]
    choices = Choices({"cow": "Bete", "scc": "Taux"})
    layout = open_files(files).spare[0].layout
    for answers in (Answers(per_layout={layout: choices}), Answers(for_all=choices)):
        records = read_records(open_files(files, answers))
        assert (len(records.table), list(records.skipped)) == (2, ["a [Notes]"])


def test_the_encoding_is_shown_where_tags_depend_on_it_and_can_be_cached():
    files = [File("a", "cow,test_date,scc\nÉowyn,2024-03-15,80".encode("cp1252"))]
    first = read_records(open_files(files))
    assert "“Éowyn”" in first.notes[0]
    remembered = Answers(per_layout={first.readings[0].table.layout: Choices(encoding="cp1251")})
    assert read_records(open_files(files, remembered)).table["cow"].tolist() == ["Йowyn"]
