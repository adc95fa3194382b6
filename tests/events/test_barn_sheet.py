"""Cells that are typed or pasted. The round is on 4 January 2024."""

import pandas as pd
import pytest

from core import InputError
from core.events.barn_sheet import events_on_sheet
from core.records.choices import Choices, Question
from core.records.typed import typed_date, typed_number
from tests.events.test_files import rows

DAY = pd.Timestamp("2024-01-04")


def sheet(*cows, **choices):
    return events_on_sheet(pd.DataFrame(cows), DAY, Choices(**choices))


def test_a_barn_sheet():
    first = {"LF": "Positive", "RF": "-", "quarter": "lf + rr", "grade": "2", "product": "A"}
    events = sheet(
        {"cow": "1", **first, "milk_ok_date": "15/01/2024"},
        {"cow": "2"},
        {
            "cow": "3",
            "fate": "Dried off",
            "product": "B",
            "milk_ok_date": "01/03/2024",
            "note": "x",
        },
    )
    assert rows(events, "cow", "event", "quarter", "result", "milk_ok_date", "note") == [
        ["1", "paddle", "LF", "positive", "", ""],
        ["1", "paddle", "RF", "negative", "", ""],
        ["1", "clinical", "LF", "", "", ""],
        ["1", "clinical", "RH", "", "", ""],
        ["1", "treatment", "LF", "", "2024-01-15", ""],
        ["1", "treatment", "RH", "", "2024-01-15", ""],
        ["3", "dry_off", "", "", "2024-03-01", "x"],
    ]
    assert sheet({"cow": "2"}).empty


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ({"cow": None, "LF": "+"}, "Row 2 has no cow"),
        ({"LF": "hmm", "grade": "4"}, "Row 2, Case grade: “4” is not 1, 2 or 3. Row 2, LF: “hmm”"),
        ({"milk_ok_date": "15/01"}, "Row 2, Milk OK from: “15/01” is not a whole date"),
        ({"milk_ok_date": "3 Jan 2024"}, "is not a whole date, on or after"),
        ({"fate": "lame"}, "“lame” is not one of: milk normal again, dried off"),
        ({"quarter": "LF", "RF": "+"}, "has a quarter, but no case"),
        ({"diagnosis": "lame"}, "has a diagnosis, but no product"),
    ],
)
def test_what_cannot_be_read_is_named(row, says):
    with pytest.raises(InputError, match=says):
        sheet({"cow": "1", "LF": "t"}, {"cow": "2"} | row)


def test_a_date_that_could_be_either_way_round_is_asked_about():
    row = {"cow": "1", "milk_ok_date": "08/01/2024"}
    with pytest.raises(Question, match="8 Jan 2024 or 1 Aug 2024"):
        sheet(row)
    assert rows(sheet(row, date_order="day-first"), "milk_ok_date") == [["2024-01-08"]]


@pytest.mark.parametrize(
    ("text", "after", "day"),
    [
        ("Yesterday", None, "01-03"),
        ("03/01/2024", None, "01-03"),
        ("4 days", DAY, "01-09"),
        ("96 hours", DAY, "01-09"),
        ("60 h", DAY, "01-08"),
        ("+0", DAY, "01-04"),
        ("15 Jan 2024 18:00", DAY, "01-16"),
    ],
)
def test_a_typed_date(text, after, day):
    choices = Choices(date_order="day-first")
    assert typed_date(text, DAY, choices, after) == pd.Timestamp(f"2024-{day}")


@pytest.mark.parametrize("text", ["", "4", "15/", "15/01/202", "15 Jan", "31/02/2024"])
def test_half_a_date_is_not_a_date(text):
    with pytest.raises(InputError, match="the day, the month and the year"):
        typed_date(text, DAY, Choices(), DAY)


@pytest.mark.parametrize("text", ["", "0", "5001", "two", "2.5"])
def test_a_number_outside_its_limits_is_refused_and_not_changed(text):
    with pytest.raises(InputError, match="a whole number from 1 to 5,000"):
        typed_number(text, (1, 5000), whole=True)
