"""What her events add to a cow's entry, on both sides of each line. The test is of 10 March."""

import numpy as np
import pandas as pd
import pytest

from core.mastitis.coding import missing_inputs, scc_curve
from core.mastitis.model import CodeModel, shipped_code_model
from core.mastitis.recorded import RECORDED, recorded_signs, with_recorded_signs
from core.report.mastitis.codes import worded_codes
from tests.events.herd import HEADER, NOBODY, entries_of, farm
from tests.test_saved_files import SAVED

LATER = "1,2024-04-01,due,,,,,", "2,2024-04-01,do_not_breed,,,,,"


def signs(*events, day=None):
    found = recorded_signs(farm(*events, events=HEADER).diary, NOBODY, day and pd.Timestamp(day))
    return found[RECORDED].max().dropna().to_dict()


@pytest.mark.parametrize(
    ("events", "found"),
    [
        (["03-18,clinical,,,,,"], {"clinical_case": 1}),
        (["03-17,clinical,,,,,"], {}),
        (
            ["03-30,clinical,LF,1,,,", "03-31,clinical,RF,3,,,"],
            {"abnormal_milk": 1, "sick_cow": 1, "clinical_case": 1},
        ),
        (["03-31,clinical,RF,3,swollen_udder,,"], {"swollen_udder": 1, "sick_cow": 1}),
        (["03-25,clinical,RF,3,,,"], {"clinical_case": 1}),
        (["03-30,clinical,RF,3,,,", "03-31,milk_normal,,,,,"], {"clinical_case": 1}),
        (["03-10,paddle,,,trace,,"], {"cmt": 0.75}),
        (["03-09,paddle,,,trace,,"], {}),
        (["03-30,paddle,,,,,"], {}),
        (["03-20,paddle,LF,,positive,,", "03-21,paddle,RF,,negative,,"], {"cmt": 1}),
        (["03-20,paddle,LF,,positive,,", "03-21,paddle,LF,,negative,,"], {"cmt": 0}),
        (["03-20,paddle,LF,,positive,,", "03-21,paddle,,,negative,,"], {"cmt": 0}),
        (["03-21,paddle,LF,,positive,,", "03-21,paddle,,,negative,,"], {"cmt": 1}),
        (["03-20,treatment,,,,Tubes,2024-04-02"], {"vet_treated": 1}),
        (["03-20,treatment,,,,Tubes,2024-04-01"], {}),
        (["03-20,dry_off,,,,Tubes,2024-06-01"], {}),
    ],
)
def test_what_counts_on_1_april(events, found):
    assert signs(*LATER, *(f"5,2024-{event}" for event in events)) == found


def test_on_a_given_day_a_paddle_test_counts_for_14_days():
    found = [signs("5,2024-03-10,paddle,,,trace,,", day=f"2024-03-{day}") for day in (24, 25)]
    assert found == [{"cmt": 0.75}, {}]


def test_an_entry_is_dated_by_her_latest_record():
    events = [
        "5,2024-03-12,clinical,,2,,,",
        "6,2024-03-05,clinical,,1,,,",
        "99,2024-03-11,clinical,,,,,",
    ]
    entries = entries_of(farm(*events, events=HEADER)).set_index("cow")
    assert entries.loc[["5", "6", "99", "12"], "test_date"].dt.day.tolist() == [12, 10, 11, 10]


def test_a_files_rows_find_their_cows_however_they_are_spelled():
    events = ["5,2024-03-12,clinical,,,,,", "6,2024-03-12,sold,,,,,", "12,2024-03-12,clinical,,,,,"]
    entries = pd.DataFrame(
        {"herd": "Any", "cow": ["005", "6", "404", "12"], "earlier_record": [False] * 3 + [True]}
    ).assign(test_date=pd.Timestamp("2024-03-10"), problem="odd", unclear_cells=[("x",)] * 4)
    found = with_recorded_signs(entries, farm(*events, events=HEADER).diary, NOBODY)
    assert found["cow"].tolist() == ["005", "6", "404", "12", "12"]
    np.testing.assert_array_equal(found["clinical_case"], [1, np.nan, np.nan, np.nan, 1])
    assert found["earlier_record"].tolist() == [False, True, False, True, False]
    assert found.loc[4, ["problem", "unclear_cells"]].tolist() == ["", ()]


def test_one_cows_curve_runs_from_10_thousand_to_10_million_through_the_limit():
    curve = scc_curve(pd.DataFrame({"cow": ["7"], "scc": 50.0}, [3]), shipped_code_model())
    counts = curve["scc"]
    assert (counts.iloc[0], counts.iloc[-1], 200 in set(counts)) == (10, 10_000, True)
    assert (len(curve) > 110, (counts % 1 == 0).all()) == (True, True)
    assert (curve["code"].iloc[0], curve.loc[counts == 200, "code"].item()) == ("I", "II")


def test_only_a_farms_own_model_needs_all_of_its_columns():
    own, entries = (
        CodeModel.from_file((SAVED / "mastitis-1.json").read_bytes()),
        pd.DataFrame({"scc": [50]}),
    )
    assert {*missing_inputs(entries, own), "scc"} == set(own.fields) != {"scc"}
    assert missing_inputs(entries, shipped_code_model()) == []


@pytest.mark.parametrize(
    ("day", "step"), [("05-09", "Examine her today."), ("05-10", "Her count is")]
)
def test_an_event_does_not_make_old_counts_speak_of_today(day, step):
    tests = "cow,test_date,milk (kg),scc\n1,2024-02-10,33,90\n1,2024-03-10,15,5000"
    found = farm(f"2,2024-{day},paddle,,,negative,,", tests=tests, events=HEADER)
    coded = worded_codes(entries_of(found), shipped_code_model()).set_index("cow")
    assert coded.at["1", "next_step"].startswith(step)
