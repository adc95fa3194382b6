"""Files in which a dose is easy to lose."""

import pandas as pd
import pytest

from core.farm.store import FarmStore
from core.records.choices import Choices, Question
from core.records.opening import Answers
from core.records.sheets.containers import File
from tests.events.test_files import rows
from tests.files import read, xlsx

BOOK = "cow,date,event,product,milk_ok_date\n"


def asked(*contents, **choices):
    with pytest.raises(Question) as question:
        read(*contents, **choices)
    return question.value


@pytest.mark.parametrize(
    ("headers", "cells", "product"),
    [
        ("Treatment,Withhold until", "Tubes,2024-03-19", "Tubes"),
        ("Antibiotic used,Milk clear", "Tubes,2024-03-19", "Tubes"),
        ("Drug 1,Drug 2,Milk OK,Withdrawal 2", "Tubes,Pen,2024-03-15,2024-03-19", "Tubes + Pen"),
        (
            "Drug,Injection,Treated by,Milk OK,Meat withdrawal",
            ",Pen,Jo,2024-03-19,2024-05-01",
            "Pen",
        ),
    ],
)
def test_every_column_of_medicines_and_milk_dates_is_read(headers, cells, product):
    events = read(f"cow,date,event,{headers}\n5,2024-03-11,lame,{cells}").events
    assert rows(events, "event", "diagnosis", "product", "milk_ok_date") == [
        ["treatment", "lame", product, "2024-03-19"]
    ]


@pytest.mark.parametrize(
    ("headers", "cells", "doses"),
    [
        ("Withdrawal start,Withdrawal end", "2024-03-11,", ["11 "]),
        ("Milk out,Milk back in tank", "2024-03-11,", ["11 "]),
        ("Drug 1,Milk withhold 1,Drug 2,Milk withhold 2", "A,2024-03-13,B,", ["11 "]),
        ("Antibiotic", "Y", ["11 "]),
        ("Dose", "20 ml IM", ["11 "]),
        ("Comments", "Penicillin 20ml", ["11 "]),
        ("Comments", "left hind foot", []),
        ("Last day of withholding", "2024-03-15", ["11 16"]),
        ("Milk OK date,Milk OK time", "2024-03-15,PM", ["11 16"]),
        ("Product,Last treatment date,Milk OK", "A,2024-03-14,2024-03-18", ["11 18", "14 18"]),
        ("Product,End date,Milk OK", "A,2024-03-14,2024-03-13", ["11 ", "14 "]),
    ],
)
def test_no_column_clears_a_lame_cow_early(headers, cells, doses):
    events = read(f"cow,date,event,{headers}\n5,2024-03-11,lame,{cells}").events
    assert [f"{day[8:]} {ok[8:]}" for day, ok in rows(events, "date", "milk_ok_date")] == doses


def test_a_medicine_book_needs_no_event_column_and_can_be_a_sheet_among_others():
    book = [["Date", "Animal ID", "Reason", "Medicine", "Batch", "Milk clear"]]
    book.append(["2024-03-11", "5, 6 & 7", "lame", "Pen", "A1", "2024-03-19"])
    tests = [["cow", "date", "scc"], ["5", "2024-03-10", "50"]]
    assert rows(read(xlsx(Tests=tests, Jan=book)).events, "cow", "diagnosis", "milk_ok_date") == [
        [cow, "lame", "2024-03-19"] for cow in "567"
    ]
    assert len(read("Cow,Start date,Event,Product\n5,2024-03-11,treatment,Tubes").events) == 1
    assert asked("cow,date,Zahl,Treatment\n5,2024-03-11,250,Tubes").setting == "columns"


def test_a_later_date_beside_the_milk_date_is_asked_about():
    book = "cow,date,event,Milk OK,To\n5,2024-03-11,treatment,2024-03-12,2024-03-19"
    assert list(asked(book).options) == [(("milk_ok_date", "To"),), (("milk_ok_date", "Milk OK"),)]
    for header, day in (("To", "2024-03-19"), ("Milk OK", "2024-03-12")):
        assert rows(read(book, columns={"milk_ok_date": header}).events, "milk_ok_date") == [[day]]


def test_a_column_that_may_be_one_of_them_is_asked_about():
    book = "cow,date,event,Gave,Until,Born\n5,2024-03-11,lame,Pen,2024-03-19,2020-01-01"
    assert list(asked(book).options) == [(("product", "Gave"),), (("product", None),)]
    assert list(asked(book, columns={"product": "Gave"}).options) == [
        (("milk_ok_date", "Until"),),
        (("milk_ok_date", None),),
    ]
    assert read(book, columns={"product": None, "milk_ok_date": None}).events.empty
    assert len(read("cow,date,event,Buyer\n5,2024-03-11,sold,Smith").events) == 1


@pytest.mark.parametrize(
    "row",
    [
        "5,last week,treatment,Pen,",
        ",2024-03-11,lame,Pen,",
        "5,2024-03-11,treatment,Pen,,hot,swollen",
        "5,2064-03-11,mastitis,,",
    ],
)
def test_a_dose_or_case_that_cannot_be_used_is_not_dropped_unasked(row):
    book = f"{BOOK}6,2024-03-11,sold,,\n7,2024-03-11,sold,,\n{row}"
    assert "line 4" in str(asked(book))
    assert read(book, unread_doses="leave-out").events["cow"].tolist() == ["6", "7"]


def test_dairycomp_protocols_are_products_and_a_cows_milk_date_is_of_her_last_event():
    export = """ID,MKDAT,Event,DIM,Date,Remark,Protocols
        1,-,DRY,310,11/18/23,,Orbenin
        2,-,DRY,310,11/18/23,,NOTREAT
        3,-,DIED,310,11/18/23,,MASTITIS
        4,11/25/23,MOVE,10,11/14/23,,
        4,11/25/23,METR,14,11/18/23,EX19,
        4,11/25/23,BRED,60,12/28/23,,"""
    assert rows(read(export).events, "cow", "event", "product", "milk_ok_date") == [
        ["1", "dry_off", "Orbenin", ""],
        ["2", "dry_off", "", ""],
        ["3", "died", "", ""],
        ["4", "treatment", "", "2023-11-25"],
    ]


def test_the_length_of_a_withdrawal_never_settles_the_order_of_a_date():
    assert asked(f"{BOOK}5,12/12/2023,dry off,Cepravin,02/01/2024").setting == "date_order"
    backwards = read(f"{BOOK}5,03/03/2024,treatment,Tubes,02/04/2024").events
    assert rows(backwards, "milk_ok_date") == [["2024-04-02"]]


def test_the_order_of_an_earlier_file_stands_through_one_that_shows_none():
    store = FarmStore()
    for row in (
        "6,15/12/2023,treatment,A,",
        "7,01/01/2024,sold,,",
        "5,01/01/2024,dry,B,01/02/2024",
    ):
        store.add([File("book.csv", f"{BOOK}{row}".encode())])
    assert store.farm().events["milk_ok_date"].max() == pd.Timestamp("2024-02-01")


def test_a_test_in_the_future_is_a_question():
    day = pd.Timestamp.today().normalize().replace(day=1) + pd.DateOffset(months=11)
    tests = "cow,test_date,scc\n" + "\n".join(f"{cow},{day:%Y-%m-%d},50" for cow in range(5))
    assert list(asked(tests).options) == ["year-earlier", "as-written"]
    store = FarmStore()
    store.add([File("a", tests.encode())], Answers(for_all=Choices(future_tests="year-earlier")))
    assert set(store.farm().tests["test_date"]) == {day - pd.DateOffset(years=1)}
    assert set(read(tests, future_tests="as-written").table["test_date"]) == {day}
    assert all(answers.future_tests is None for answers in store.farm().answers.values())
