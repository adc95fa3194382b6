"""Which rows are one cow, one herd and one count."""

import pandas as pd
import pytest

from core.errors import InputError
from core.records.choices import Question, Repeats
from core.records.history import history_file
from core.records.simulated import simulated_herd
from core.report.records_words import corrections_in_words
from tests.files import column, read

HEAD = "cow,test_date,scc\n"


def month(date, counts, tags=None):
    tags = tags or range(len(counts))
    return HEAD + "".join(f"{tag},{date},{scc}\n" for tag, scc in zip(tags, counts, strict=True))


@pytest.mark.parametrize(("first", "second"), [("0007", "7"), ("UK12", "uk12"), ("UK 12", "UK12")])
def test_a_tag_is_the_same_however_it_is_typed(first, second):
    march, april = f"{first},2024-03-15,80\n", f"{second},2024-04-15,90\n"
    assert column("cow", HEAD + april + march) == [first] * 2
    assert column("cow", HEAD + april, HEAD + march) == [first] * 2


def test_a_herds_name_is_too_and_one_herd_does_not_respell_anothers_tags():
    rows = "Hill Farm,007,2024-03-15,80\nHILL\u00a0FARM,7,2024-04-15,80\nDale,7,2024-04-15,80"
    table = read(f"herd,{HEAD}{rows}").table
    assert table[["herd", "cow"]].to_numpy().tolist() == [
        ["Dale", "7"],
        *[["Hill Farm", "007"]] * 2,
    ]


@pytest.mark.parametrize("tag", ["9.82E+14", '"9,82000E+14"'])
def test_tags_that_excel_shortened_are_refused(tag):
    with pytest.raises(InputError, match=r"Excel has shortened.*Text"):
        read(month("2024-03-15", [80], [tag]))
    assert column("cow", month("2024-03-15", [80], ["12E3"])) == ["12E3"]


def export(seed, tests, columns=("calving_date", "parity"), **extra):
    herd = simulated_herd(40, 4, seed)
    rows = herd[herd["herd_test"].isin(tests)]
    return rows[["cow", "test_date", "scc", *columns]].assign(**extra).to_csv(index=False)


@pytest.mark.parametrize("columns", [["calving_date"], ["parity"], ["dim", "parity"]])
@pytest.mark.parametrize("named", [{}, {"herd": "Hill"}])
def test_another_farms_cows_do_not_join_on_their_tags(columns, named):
    first, name = export(1, [0, 1, 2], columns, **named), named.get("herd", "")
    apart = {name, "" if named else "file2"}
    assert set(column("herd", first, export(1, [3], columns))) == {name}
    assert set(column("herd", first, export(2, [3], columns))) == apart
    assert set(column("herd", first, export(2, [2], columns))) == apart


def test_where_only_tags_suggest_a_named_herd_the_user_is_asked():
    files = export(1, [0], [], herd="Hill"), export(1, [1], [])
    with pytest.raises(Question, match="Which herd is it") as asked:
        read(*files)
    assert (list(asked.value.options), asked.value.files) == (["Hill", "file2"], ["file2"])
    assert set(column("herd", *files, herd_name="hill")) == {"Hill"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_corrected_count_replaces_the_historys(order):
    history = history_file(
        read(
            "cow,test_date,milk,scc\n0,2024-03-15,30,900\n1,2024-03-15,20,204\n2,2024-03-15,9,7"
        ).table
    )
    records = read(*[history, month("2024-03-15", [90, 198, 7])][::order])
    assert records.table[["scc", "milk"]].to_numpy().tolist() == [[90, 30], [198, 20], [7, 9]]
    assert records.corrections[["was", "now"]].to_numpy().tolist() == [[900, 90], [204, 198]]
    assert "from 900,000 to 90,000 cells/mL" in corrections_in_words(records)[0]
    assert (records.problems()["Reason"] == "repeat of another row").sum() == 1


def test_a_rounded_score_corrects_nothing():
    history = history_file(read(month("2024-03-15", [205])).table)
    records = read(history, "cow,test_date,linear score\n0,2024-03-15,4.0")
    assert (records.table["scc"].tolist(), len(records.corrections)) == ([205], 0)


@pytest.mark.parametrize(
    ("header", "parts"),
    [("milking", ["AM", "PM"]), ("quarter", ["LF", "RF"]), ("time", ["05:30", "16:10"])],
)
def test_parts_of_a_day_are_added_up_and_weighted_by_milk(header, parts):
    first, second = (f"1,2024-03-15,{row}\n" for row in (f"100,15,{parts[0]}", f"500,5,{parts[1]}"))
    records = read(f"cow,test_date,scc,milk,{header}\n{first}{second}{second}")
    assert records.table[["milk", "scc"]].to_numpy().tolist() == [[20, 200]]
    assert "combined" in records.notes[0]


def test_milkings_are_told_apart_by_their_times_and_quarters_without_milk_count_equally():
    assert column("scc", f"{HEAD}1,2024-03-15 05:30,100\n1,2024-03-15 16:00,500") == [300]


def test_a_days_total_on_each_milking_is_not_doubled():
    text = "cow,test_date,scc,milk,session\n1,2024-03-15,100,30,1\n1,2024-03-15,300,30,2"
    assert (column("milk", text), column("scc", text)) == ([30], [200])
    assert column("milk", text.replace(",30,", ",12,")) == [24]


@pytest.mark.parametrize(
    ("answer", "counts"),
    [
        (Repeats.QUARTERS, [200, 300]),
        (Repeats.LAST, [100, 400]),
        (Repeats.HIGHEST, [300, 400]),
    ],
)
def test_many_rows_that_disagree_are_asked_about(answer, counts):
    text = month("2024-03-15", [300, 100, 200, 400], "aabb")
    with pytest.raises(Question, match="2 cows have rows for one day that disagree"):
        read(text)
    assert column("scc", text, repeats=answer) == counts


def test_a_whole_test_that_contradicts_the_history_is_asked_about():
    history, again = history_file(read(month("2024-03-15", [80] * 8)).table), [40] * 8
    with pytest.raises(Question, match="8 cows"):
        read(history, month("2024-03-15", again))
    assert column("scc", month("2024-03-15", again), history, repeats=Repeats.LAST) == again


@pytest.mark.parametrize(
    ("separator", "decimal", "dates"),
    [
        (",", ".", "%m/%d/%Y"),
        (";", ",", "%d.%m.%Y"),
        (",", ".", "%d/%m/%Y"),
        (",", ".", "%Y/%m/%d"),
    ],
)
def test_a_history_file_survives_excel(herd, separator, decimal, dates):
    rows = herd.iloc[:, :12].assign(date_estimated="no", herdlens_history=1)
    saved = rows.to_csv(sep=separator, decimal=decimal, date_format=dates, index=False)
    pd.testing.assert_frame_equal(read(saved).table, read(history_file(herd)).table)


@pytest.mark.parametrize(
    ("row", "says"),
    [("7,2024-03-15,30. Jun,80", "saved in Excel"), ("02-Jan,2024-03-15,30.6,80", "for a date")],
)
def test_or_is_refused_where_excel_changed_its_values(row, says):
    with pytest.raises(InputError, match=says):
        read(f"cow,test_date,milk,scc,herdlens_history\n{row},1")


def test_signs_are_kept_with_the_tests_and_in_the_history():
    table = read("cow,test_date,scc,clots\n1,2024-03-15,80,yes\n2,2024-03-15,80,no").table
    assert column("abnormal_milk", history_file(table)) == [1, 0]
