"""Each rule of the herd's figures, on both sides of its line."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from core import Farm
from core.errors import InputError
from core.herd.cases import case_figures
from core.herd.dry_off import DryOffRule
from core.herd.figures import milk_lost, splits
from core.herd.last_month import outcomes
from core.herd.status import with_status
from core.herd.steps import work_list
from core.herd.verdicts import Targets, yearly_counts
from core.records.choices import SccUnit
from core.scc.bands import Bands
from tests.events.herd import HEADER, farm, log, steps
from tests.files import read

DAY = pd.Timestamp


def statuses(*rows, head="cow,test_date,calving_date,scc"):
    return with_status(read("\n".join([head, *rows]), scc_unit=SccUnit.THOUSANDS).table, Bands())


@pytest.mark.parametrize(
    ("records_begin", "calved", "status"),
    [
        ("2024-04-01", "2024-02-21", "fresh_high"),
        ("2024-04-01", "2024-02-20", "high"),
        ("2024-01-22", "2024-01-22", "fresh_high"),
        ("2024-01-23", "2024-01-22", "high"),
        ("2024-01-01", "2024-01-21", "high"),
    ],
    ids=["40 days", "41 days", "70, seen", "70, not seen", "71, seen"],
)
def test_how_late_a_first_test_after_calving_can_be(records_begin, calved, status):
    found = statuses(f"1,{records_begin},2023-10-01,50", f"2,2024-04-01,{calved},200")
    assert found["status"].iloc[-1] == status


def test_without_dates_a_test_after_a_dry_period_is_a_first_one():
    found = statuses("1,2024-01-01,1,50", "1,2024-04-01,2,900", head="cow,test_date,parity,scc")
    assert found.iloc[-1][["status", "pattern"]].tolist() == ["fresh_high", "dry_period"]


def test_a_pattern_looks_back_over_this_lactation_only():
    counts = {"2023-05": 900, "2024-01": 50, "2024-02": 300, "2024-03": 80, "2024-04": 700}
    found = statuses(
        *(f"1,{m}-15,{'2023-01-01' if m < '2024' else '2024-01-01'},{n}" for m, n in counts.items())
    )
    assert found["pattern"].astype(str).fillna("").tolist()[1:] == [
        "",
        "first",
        "low_once",
        "repeat",
    ]
    np.testing.assert_array_equal(found["lowest_of_three"], [np.nan] * 3 + [50, 80])
    np.testing.assert_array_equal(found["dried_off_high"], [np.nan, 1] + [np.nan] * 3)


def test_high_cows_by_lactation_stage_and_pen():
    today = pd.DataFrame(
        {
            "parity": [1, 2, 3, 9, np.nan],
            "dim": [0, 40, 41, 200, 201],
            "pen": ["A", "A", "B", None, "B"],
            "is_high": [1, 0, 1, 1, np.nan],
        }
    )
    found = {by: table.T.to_dict("list") for by, table in splits(today).items()}
    assert found == {
        "parity": {0: [1, 1], 1: [0, 1], 2: [2, 2]},
        "dim": {0: [1, 2], 1: [1, 1], 2: [1, 1], 3: [0, 0]},
        "pen": {"A": [1, 2], "B": [1, 1]},
    }
    assert list(splits(today.assign(dim=np.nan, pen=None))) == ["parity"]


def test_milk_lost():
    today = pd.DataFrame({"scc": [25, 200, 400, np.nan], "parity": [2, 2, 1, 2]})
    assert milk_lost(today) == pytest.approx(2 * 0.7 + 3 * 0.35)


def test_last_months_cows_are_listed_by_outcome_then_by_count():
    # Her count then and now, and where she is.
    cows = {
        "gone": (300, 50, "gone"),
        "dry": (300, 900, "dry"),
        "low": (300, 50, "tested"),
        "missed": (300, np.nan, "missed"),
        "missed, higher": (400, np.nan, "missed"),
        "turned": (150, 5000, "tested"),
        "still": (900, 300, "tested"),
        "still, higher": (300, 400, "tested"),
    }
    facts = pd.DataFrame(cows.values(), cows, ["then", "now", "presence"])
    listed, latest = (
        pd.DataFrame({"scc": scc, "is_high": (scc >= 200) * 1}).dropna()
        for scc in (facts["then"], facts["now"])
    )
    found = outcomes(listed, latest, SimpleNamespace(animals=facts))
    assert list(found["outcome"].items()) == [
        ("still, higher", "still_high"),
        ("still", "still_high"),
        ("turned", "turned_high"),
        ("missed, higher", "not_sampled"),
        ("missed", "not_sampled"),
        ("low", "low"),
        ("dry", "dry"),
        ("gone", "gone"),
    ]


@pytest.mark.parametrize(("day", "step"), [("02-09", "culture"), ("02-10", "paddle_test")])
def test_last_months_list_knows_only_what_came_before_its_test(day, step):
    began, listed = farm(f"4,2024-{day},paddle,LF,,positive,,").review().last_month
    assert (began, listed.index.name) == (DAY("2024-02-10"), "holder")
    assert listed.set_index("cow").loc["4", "step"] == step


def test_counts_at_another_limit_are_made_once():
    counts = farm().review().counts
    assert counts.at_limit(200) is counts.under(Bands()) is counts
    strict = counts.at_limit(100)
    assert strict.bands == Bands(50, 100) == Targets(limit=100).bands
    assert counts.at_limit(100) is counts.under(Bands(50, 100)) is strict
    assert strict.at_limit(200) is counts
    assert counts.under(Bands(heifers=(50, 100))).at_limit(200) is counts
    assert counts.under(Bands(over=True)).at_limit(200) is counts
    assert counts.at_limit(300).bands.red == 300
    assert len(counts.siblings) <= 2


def test_a_cow_that_is_high_all_year_counts_for_less():
    def healthy(high):
        rows = (
            f"{c},2024-0{m + 1}-15,{900 if high(c, m) else 50}" for c in range(4) for m in range(4)
        )
        found = yearly_counts(statuses(*rows, head="cow,test_date,scc")).set_index("figure")
        return found.loc["healthy", ["n", "of", "worth"]].tolist()

    assert healthy(lambda cow, month: cow == month) == [12, 16, 16]
    # The cows' scatter is 3^2 + 3 x 1^2, where independent tests would give 12 x 1/4.
    assert healthy(lambda cow, month: cow == 0) == [12, 16, 4]


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        (Targets, [{"limit": 1}, {"limit": 5000}], [{"limit": 0.9}, {"limit": 5001}]),
        (Targets, [{"high": 0.999}], [{"high": 1}, {"high": 0}, {"early_cases": 1}]),
        (DryOffRule, [{"from_dim": 0}, {"limit": 1e6}], [{"from_dim": -1}, {"limit": 1e6 + 1}]),
    ],
)
def test_settings_have_bounds(kind, good, bad):
    for values in good:
        assert vars(kind(**values)).items() >= values.items()
    for values in bad:
        with pytest.raises(InputError, match=r"^(A target|The figures of a dry-off rule) must be"):
            kind(**values)


def figures(*events):
    return farm(*events, events=HEADER).review().case_figures


def test_what_is_not_recorded_has_no_rate():
    year_began = DAY("2023-03-11")
    none = Farm(farm().tests).review().case_figures
    only_old = figures("1,2023-03-11,clinical,,,,,", "1,2023-03-11,culture,,,E. coli,,")
    for found in (none, only_old):
        assert (found.cases, found.early_cases, found.repeat_cases) == (None, None, None)
        assert (found.low_after_treatment, found.since) == (None, year_began)
        assert found.organisms.empty
    found = figures("1,2024-02-12,culture,LF,,E. coli,Tubes,", "2,2024-02-12,culture,,,,,")
    assert (found.cases, found.low_after_treatment) == (None, (1, 1))
    assert found.organisms.to_dict() == {"E. coli": 1}


@pytest.mark.parametrize(
    ("first_case", "since", "cow_years"),
    # 8, 9 and 7 cows were tested, on 10 January, February and March.
    [
        ("2024-02-10", "02-10", 8 * 29 / 365),
        ("2024-02-09", "01-10", 8 * 60 / 365),
        ("2024-03-10", "03-10", 0),
    ],
)
def test_cases_are_counted_from_the_test_before_the_first(first_case, since, cow_years):
    found = figures(f"1,{first_case},clinical,,,,,")
    assert found.since == DAY(f"2024-{since}")
    assert found.cases == pytest.approx((1, cow_years))


@pytest.mark.parametrize(("day", "early"), [("02-19", 1), ("02-20", 0)])
def test_an_early_case_is_within_30_days_of_calving(day, early):
    # Cow 6 calved on 20 January, and the heifer on 28 February.
    found = figures("1,2024-01-11,clinical,,,,,", f"6,2024-{day},clinical,,,,,")
    assert (found.early_cases, found.repeat_cases) == ((early, 2), (0, 2))


@pytest.mark.parametrize(
    ("doses", "low"),
    # Cow 1 was high on 10 February, and low on 10 March.
    [
        (["01-27"], (0, 1)),
        (["01-28"], (1, 1)),
        (["01-14", "01-28"], (1, 1)),
        (["01-13", "01-28"], (1, 2)),
        (["02-26"], (0, 0)),
    ],
)
def test_a_course_is_judged_by_her_first_count_two_weeks_after_its_last_dose(doses, low):
    found = figures(
        *(f"1,2024-{day},treatment,,,,," for day in doses), "2,2024-01-11,dry_off,,,,Tubes,"
    )
    assert found.low_after_treatment == low


def test_a_herd_without_tests_has_counts_but_no_rates():
    events = log(["1,2024-01-01,clinical,,,,Tubes,", "1,2024-03-01,clinical,,,,,"])
    found = case_figures(Farm(events=events).diary, None)
    assert (found.cases, found.early_cases, found.low_after_treatment) == ((2, 0), (0, 0), (0, 0))
    assert (found.repeat_cases, found.since) == ((1, 2), DAY("2024-01-01"))


@pytest.mark.parametrize(
    ("events", "step", "done"),
    [
        (["03-11,paddle,LF,,negative,,"], None, "paddle_test"),
        (["03-11,paddle,LF,,,,"], "paddle_test", None),
        (["03-10,clinical,LF,,,,"], "culture", None),
        (["03-11,culture,LF,,,,"], None, "culture"),
        (["03-11,culture,LF,,contaminated,,"], "culture", "culture"),
        (["03-11,culture,LF,,E. coli,,"], "vet", "culture"),
        (["03-11,treatment,LF,,,,", "03-11,culture,LF,,E. coli,,"], None, "vet"),
        (["03-11,treatment,LF,,,,", "03-18,paddle,LF,,trace,,"], None, "paddle_test"),
        (["03-11,treatment,LF,,,,", "03-19,paddle,LF,,trace,,"], "culture", "paddle_test"),
        (["03-11,paddle,LF,,positive,,", "03-12,culture,RF,,E. coli,,"], "culture", "culture"),
        (["03-11,paddle,,,positive,,", "03-12,culture,RF,,no growth,,"], None, "culture"),
        (["01-25,paddle,LF,,positive,,"], "culture", None),
        (["01-24,paddle,LF,,positive,,"], "paddle_test", None),
    ],
)
def test_the_step_of_a_newly_high_cow(events, step, done):
    work = farm(*(f"5,2024-{event}" for event in events)).review().work
    (found,) = work.loc[work["cow"] == "5", ["step", "done"]].fillna("").to_numpy().tolist()
    assert (found, work.index.name) == ([step or "", done or ""], "holder")


def test_a_cow_that_has_left_has_no_step_and_a_low_one_no_old_finding():
    positive = ["5,2024-03-11,paddle,,,positive,,", "12,2024-03-01,paddle,,,positive,,"]
    assert not {"5", "12"} & set(steps(farm(*positive, "5,2024-03-12,dry_off,,,,,").review()))


def test_without_tests_a_finding_stays_open_for_90_days():
    days = ["1,2024-01-01", "2,2024-01-02", "3,2024-04-01"]
    work = work_list(Farm(events=log(f"{day},paddle,,,positive,," for day in days)).diary)
    assert work.set_index("cow")["step"].to_dict() == {"2": "culture", "3": "culture"}


@pytest.mark.parametrize(
    ("due", "listed"), [("03-10", False), ("03-11", True), ("06-20", True), ("06-21", False)]
)
def test_a_cow_is_near_drying_off_within_102_days_of_a_calving_still_to_come(due, listed):
    late = farm(f"5,2024-{due},due,,,,,").review().dry_off(DryOffRule())
    assert late["cow"].tolist() == ["5"] * listed


def test_the_evidence_behind_a_dry_off_list_and_its_order():
    review = farm("5,2024-05-01,due,,,,,").review()
    late = review.dry_off(DryOffRule(from_dim=161))
    names = ["cow", "tests", "high_tests", "highest", "cases", "cultures", "stale"]
    assert late[names].to_numpy().tolist() == [
        ["5", 3, 1, 2000, 0, 0, False],
        ["2", 3, 3, 600, 0, 0, False],
        ["1", 3, 1, 800, 2, 0, False],
    ]
    assert review.dry_off(DryOffRule(162))["cow"].tolist() == ["5", "2"]
    own = review.dry_off(DryOffRule(161, last_tests=2, limit=600))
    assert own["high_tests"].tolist() == [1, 1, 1]


def test_a_cull_review_puts_most_triggers_first():
    cases = (
        f"{cow},2024-{day},clinical,,,,," for cow in "25" for day in ("01-11", "01-21", "02-01")
    )
    aureus = (f"{cow},2024-03-01,culture,LF,,Staph. aureus,," for cow in "125")
    found = farm(*cases, *aureus).review().to_cull
    assert found[["cow", "triggers", "cases"]].to_numpy().tolist() == [["2", 2, 3], ["5", 1, 3]]
    alone = farm("2,2024-03-01,culture,LF,,Staph. aureus,,").review().to_cull
    assert alone[["cow", "staph_aureus", "cases"]].to_numpy().tolist() == [["2", True, 0]]
