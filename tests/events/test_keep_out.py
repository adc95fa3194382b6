"""Who is on the list of milk to keep out, until when and why. Today is 20 March 2024."""

import io
from dataclasses import replace

import pandas as pd
import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from core import Farm, Settings
from core.farm.settings import Ticks
from core.mastitis.entries import herd_entries
from core.mastitis.model import shipped_code_model
from core.report.keep_out_words import with_reasons
from core.report.mastitis.codes import worded_codes
from tests.events.herd import HEADER, TESTS, farm, steps
from tests.files import read

TODAY = pd.Timestamp("2024-03-20")
BOOK = "cow,date,event,product,milk_ok_date\n"


def listed(found, on=None):
    cows = with_reasons(found.keep_out(on and pd.Timestamp(on), TODAY))
    return dict(zip(cows["cow"], cows["milk_ok_date"].dt.strftime("%m-%d").fillna(""), strict=True))


def with_events(*rows, **settings):
    return replace(farm(*rows, events=BOOK), settings=Settings(**settings))


@pytest.mark.parametrize(
    ("events", "until"),
    [
        (["11,treatment,A,2024-03-21"], "03-21"),
        (["11,treatment,A,2024-03-20"], None),
        (["11,treatment,A,2024-03-20 06:00"], "03-21"),
        (["11,treatment,A,20 Mar 2024 pm"], "03-21"),
        (["11,treatment,A,2024-03-20 00:00:00"], None),
        (["11,treatment,A,"], ""),
        (["11,treatment,A,2024-03-01"], ""),
        (["11,lame,A,2024-03-25"], "03-25"),
        (["11,lame,,2024-03-25"], "03-25"),
        (["11,lame,,next week"], ""),
        (["11,lame,,"], None),
        (["11,bred,A,"], ""),
        (["11,lame,N,"], None),
        (["11,DCT,,"], ""),
        (["11,treatment,A,20/03/2024 6pm"], "03-21"),
        (["11,anything,A,2024-03-25"], "03-25"),
        (["11,,A,2024-03-25"], "03-25"),
        (["01,mastitis,,4 days"], ""),
        (["11,dry_off,,"], None),
        (["11,dry_off,A,2024-05-01", "15,calved,,"], "05-01"),
        (["11,treatment,A,", "12,treatment,a,2024-03-18"], None),
        (["12,treatment,A,", "11,treatment,A,2024-03-18"], ""),
        (["11,treatment,A,", "12,treatment,B,2024-03-25"], ""),
        (["11,treatment,A,", "11,treatment,,2024-03-13"], ""),
        (["11,treatment,,", "11,treatment,A,2024-03-13"], ""),
        (["11,treatment,,", "11,treatment,,2024-03-13"], ""),
        (["11,treatment,A,2024-03-30", "12,treatment,B,2024-03-25"], "03-30"),
        (["19,treatment,A,2024-03-23", "22,treatment,A,2024-03-26"], "03-26"),
        (["13,clinical,,"], None),
        (["14,clinical,,"], "03-21"),
        (["10,clinical,,", "16,clinical,,"], "03-23"),
        (["16,clinical,A,2024-03-19"], "03-23"),
        (["16,clinical,,", "17,milk normal,,"], None),
        (["16,clinical,,", "16,milk normal,,"], "03-23"),
        (["16,clinical,A,2024-03-22", "17,milk normal,,"], "03-22"),
        (["16,calved,,"], None),
        (["17,calved,,"], "03-21"),
        (["11,treatment,A,", "12,sold,,"], None),
        (["11,treatment,A,", "21,sold,,"], ""),
        (["11,treatment,A,", "12,sold,,", "13,paddle,,"], ""),
        (["11,treatment,A,", "12,sold,,", "13,bought,,", "14,paddle,,"], None),
        (["12,treatment,A,", "12,sold,,", "12,bought,,"], ""),
        (["11,treatment,A,", "13,bought,,"], ""),
        (["01,treatment,A,", "02,sold,,"], ""),
        (["18,treatment,A,2024-03-23", "19,died,,", "22,treatment,A,2024-03-26"], None),
    ],
)
def test_one_cow(events, until):
    found = listed(with_events(*(f"5,2024-03-{event}" for event in events)))
    assert found == ({} if until is None else {"5": until})


def test_a_dose_follows_the_tag_when_the_tests_show_another_animal_but_no_sale():
    dose = "7,2024-02-12,dry_off,A,2024-04-01"
    assert listed(with_events(dose)) == {"7": "04-01"}
    assert listed(with_events(dose, "7,2024-02-15,sold,,")) == {}


def test_on_an_earlier_day_a_dose_counts_once_her_milk_would_not_have_been_ok_between():
    rows = ("03,treatment,A,2024-03-07", "06,treatment,A,2024-03-10", "12,treatment,A,2024-03-16")
    found = with_events(*(f"5,2024-03-{row}" for row in rows))
    days = [listed(found, f"2024-03-{day:02}").get("5") for day in (2, 3, 9, 10, 12)]
    assert days == [None, "03-10", "03-10", None, "03-16"]


def test_every_cow_is_named_in_tag_order_with_why_and_whether_she_is_dry():
    found = with_events(
        "121,2024-03-18,lame,Penicillin,",
        "12,2024-03-11,dry_off,Cepravin,2024-05-01",
        "2,2024-03-11,dry_off,Cepravin,2024-05-01",
        "2,2024-03-19,calved,,",
    )
    cows = with_reasons(found.keep_out(today=TODAY))
    assert cows[["cow", "reason", "dry"]].to_numpy().tolist() == [
        ["2", "Dried off 11 Mar 2024, Cepravin; Colostrum: calved 19 Mar 2024", False],
        ["12", "Dried off 11 Mar 2024, Cepravin", True],
        ["121", "Treated 18 Mar 2024, Penicillin, for lame, no milk date given", False],
    ]


def test_the_herd_sets_its_colostrum_days_and_a_test_can_show_the_calving():
    assert listed(with_events("5,2024-03-15,calved,,", colostrum_days=7)) == {"5": "03-22"}
    tests = read("cow,test_date,calving_date,scc\n1,2024-03-19,2024-03-17,900").table
    assert listed(Farm(tests)) == {"1": "03-21"}


def test_signs_and_treatments_in_a_file_of_tests_list_her_too():
    rows = ["1,2024-03-15,50,yes,no", "2,2024-03-15,50,no,yes", "3,2024-03-15,50,no,no"]
    tests = "\n".join(["cow,test_date,scc,clots,treated", *rows])
    assert listed(Farm(read(tests).table)) == {"1": "03-22", "2": ""}
    explained = farm("2,2024-03-13,treatment,A,2024-03-18", tests=tests, events=BOOK)
    assert listed(explained) == {"1": "03-22"}


def test_her_ticks_are_listed_until_the_next_test():
    days = "2024-03-10", "2024-02-10"
    ticked = [listed(with_events("1,2024-01-01,due,,", ticks=Ticks(day, ("5",)))) for day in days]
    assert ticked == [{"5": ""}, {}]


def test_the_code_says_to_keep_milk_out_of_just_the_cows_on_the_list():
    found = with_events(
        "1,2024-03-11,clinical,,",
        "2,2024-03-18,clinical,,",
        "6,2024-03-18,lame,Penicillin,2024-03-25",
        "12,2024-03-12,treatment,Tubes,2024-03-19",
    )
    kept_out = found.keep_out(today=TODAY)
    coded = worded_codes(herd_entries(found.diary, kept_out), shipped_code_model()).set_index("cow")
    told = coded.index[coded["next_step"].str.contains("Keep her milk out")]
    assert sorted(told) == [cow.cow for cow in kept_out.cows] == ["2", "6"]
    assert coded.loc[["1", "6"], "code"].tolist() == ["III", "I"]


def test_only_a_treatment_of_her_udder_answers_her_high_count():
    after = [with_events(f"5,2024-03-11,{why},A,") for why in ("lame", "treatment")]
    assert [steps(found.review()).get("5") for found in after] == ["paddle_test", None]


def days_ago(days):
    return f"{pd.Timestamp.today() - pd.Timedelta(days=days):%Y-%m-%d}"


@pytest.fixture
def files(tmp_path):
    def write(**contents):
        for name, text in contents.items():
            (tmp_path / name).write_text(text)
        return [tmp_path / name for name in contents]

    return write


def test_years_of_undated_doses_get_one_question_for_each_product(herdlens, files, tmp_path):
    products = ("Tubes", "Pen", "")
    rows = [f"{cow},{days_ago(200 + cow)},treatment,{products[cow % 3]}," for cow in range(300)]
    (book,) = files(book=BOOK + "\n".join([*rows, f"new,{days_ago(2)},treatment,TUBES,"]))
    asked = herdlens("keep-out", book, refuses=True)
    assert (asked.count("how many days"), asked.count("100 cows had")) == (3, 3)
    assert "--withdrawal =DAYS --withdrawal Pen=DAYS --withdrawal Tubes=DAYS" in asked
    assert len(herdlens("events", book)) == 301

    answers = [f"--withdrawal={name}=4" for name in products]
    herdlens("add", book, "--farm", tmp_path / "farm")
    herdlens("add", book, "--farm", tmp_path / "farm", *answers)
    for cows in (herdlens("keep-out", book, *answers), herdlens("keep-out", tmp_path / "farm")):
        assert cows[["cow", "milk_ok_date"]].to_numpy().tolist() == [["new", days_ago(-3)]]


def test_a_few_old_undated_doses_stay_listed_and_one_in_doubt_takes_no_period_until_it_is_old():
    rows = ["5,2023-01-01,treatment,A,", "6,2024-03-10,treatment,,", "1,2023-01-01,treatment,,"]
    rows += ["2,2024-03-10,treatment,B,25 March", "4,2024-03-19,treatment,b,"]
    found = listed(with_events(*rows, withdrawals={"": 1, "b": 1}))
    assert found == {"2": "", "4": "03-21", "5": "", "6": ""}


@pytest.mark.parametrize("cows", [3, 70])
def test_the_command_both_reports_and_the_sheet_name_the_same_cows(herdlens, files, tmp_path, cows):
    tags = [f"x{number}" for number in range(cows)]
    rows = [f"Hill,{tag},{days_ago(1)},lame,A,{days_ago(-3)}" for tag in tags[:-1]]
    rows += [f"Vale,{tags[-1]},{days_ago(1)},clinical,,", "Hill,old,2024-03-11,lame,A,2024-04-01"]
    tests = "herd," + TESTS.strip().replace("\n", "\nHill,")
    given = files(tests=tests, book=f"herd,{BOOK}" + "\n".join(rows))
    printed = herdlens("keep-out", *given)
    assert list(printed) == ["herd", "cow", "reason", "milk_ok_date", "dry"]
    assert (printed["cow"].tolist(), set(printed["dry"])) == (tags, {False})

    for command in ("report", "keep-out", "keep-out"):
        herdlens(command, *given, "--out", out := tmp_path / f"{command}.pdf")
        words = " ".join(page.extract_text() for page in PdfReader(out).pages).split()
        assert set(tags) <= set(words)
    herdlens("report", *given, "--out", out := tmp_path / "report.xlsx")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(out.read_bytes()))
    assert [
        row[1]
        for row in workbook.get_sheet_by_name(
            "Milk to keep out", load_merged_cells=False
        ).to_python()[1:]
    ] == tags
    assert herdlens("keep-out", *given, "--on", "2024-03-31")["cow"].tolist() == ["old"]


def test_a_recent_event_that_is_not_understood_is_asked_about(herdlens, files):
    (book,) = files(book=f"{HEADER}5,{days_ago(1)},SPECT,,,,,")
    for command in ("keep-out", "add"):
        assert "--event SPECT=treatment or SPECT=skip" in herdlens(command, book, refuses=True)
    assert herdlens("events", book).empty
    assert herdlens("keep-out", book, "--event", "SPECT=treatment")["cow"].tolist() == ["5"]


def test_adding_a_sale_names_the_cow_that_it_takes_off_the_list(herdlens, files):
    book, sales = files(
        book=f"{BOOK}5,{days_ago(2)},lame,A,", sales=f"{BOOK}5,{days_ago(1)},sold,,"
    )
    herdlens("add", book)
    herdlens("add", sales)
    assert "No longer on the list of milk to keep out: 5." in herdlens.said
