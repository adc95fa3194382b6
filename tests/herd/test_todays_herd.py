"""Who is in the herd today, whatever was sampled when."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.herd.dry_off import DryOffRule
from core.herd.review import Review
from core.records.timeline.checked import checked_table
from core.records.timeline.placing import on_latest_test
from core.report.herd_words import (
    sampling_in_words,
)
from core.scc.backtest import Backtest
from core.scc.bands import Band, Bands
from core.scc.forecaster import shipped_forecaster
from core.scc.outlook import Outlook
from tests.files import read

START = pd.Timestamp("2024-01-10")
HERD = range(40)


def sampled(day, cows=HERD, scc=50.0, calved=-100, milk=25.0):
    return pd.DataFrame(
        {
            "cow": cows,
            "test_date": START + pd.Timedelta(days=day),
            "dim": day - calved,
            "milk": milk,
            "scc": scc,
        }
    )


def table(*days):
    return checked_table(pd.concat(days))


def review(*days):
    return Review(Outlook.of(table(*days), shipped_forecaster()), Bands())


def today(*days):
    return sorted(review(*days).cows["cow"].astype(int))


@pytest.mark.parametrize("later", [2, 5, 10, 20, 28, 40, 70])
def test_retests_update_the_herd(later):
    found = review(sampled(0), sampled(30), sampled(30 + later, [0, 1, 2], scc=450))
    assert found.cows["scc"].value_counts().to_dict() == {50: 37, 450: 3}
    assert found.tank == pytest.approx((37 * 50 + 3 * 450) / 40)
    assert found.date == START + pd.Timedelta(days=30)
    assert found.trends.query("figure == 'healthy'")["N"].tolist() == [40, 40]
    assert "For 3 cows" in sampling_in_words(found)


@pytest.mark.parametrize(("later", "status"), [(10, "new"), (20, "new"), (28, "chronic")])
def test_a_retest_makes_a_cow_chronic_only_after_about_a_month(later, status):
    high = np.where(np.arange(40) == 0, 900, 50)
    found = review(sampled(0), sampled(30, scc=high), sampled(30 + later, [0], scc=800))
    assert found.cows["status"].iloc[0] == status


@pytest.mark.parametrize("later", [12, 50])
def test_a_retest_that_is_a_bare_count_keeps_her_yield_and_stage(later):
    found = review(sampled(0), sampled(later, [0, 1], scc=450)[["cow", "test_date", "scc"]])
    assert found.tank == pytest.approx((38 * 50 + 2 * 450) / 40)
    assert found.cows["dim"].iloc[0] == 100 + later


def test_a_retest_just_before_the_next_test_is_not_her_last_test():
    found = review(sampled(0), sampled(25, [0], scc=900), sampled(30, scc=900))
    assert set(found.cows["status"]) == {"new"}


@pytest.mark.parametrize(
    "groups",
    [
        [(0, 20), (5, 20)],
        [(0, 8), (6, 32)],
        [(0, 32), (9, 8)],
        [(0, 20), (14, 20)],
        [(0, 10), (7, 10), (14, 10), (20, 10)],
        [(day, 4) for day in range(10)],
    ],
)
@pytest.mark.parametrize("always", [True, False])
def test_a_herd_sampled_in_groups_is_one_test(groups, always):
    ends = np.cumsum([size for _, size in groups])

    def round_of(month):
        pairs = zip(groups, ends, strict=True)
        return [sampled(30 * month + day, range(end - size, end)) for (day, size), end in pairs]

    earlier = [*round_of(0), *round_of(1)] if always else [sampled(0), sampled(30)]
    found = review(*earlier, *round_of(2))
    assert sorted(found.cows["cow"].astype(int)) == list(HERD)
    assert found.trends.query("figure == 'healthy'")["N"].tolist() == [40, 40, 40]


def test_a_group_that_is_still_to_come_stays_in_the_herd():
    first, second = range(26), range(26, 40)
    assert today(sampled(0, first), sampled(5, second), sampled(30, first)) == list(HERD)


def test_cows_that_miss_a_full_test_have_left_even_after_a_retest():
    assert today(sampled(0), sampled(10, [39]), sampled(30, range(34))) == list(range(34))


def test_three_of_five_cows_are_a_retest_too():
    assert today(sampled(0, range(5)), sampled(10, range(3))) == list(range(5))


def test_fortnightly_tests_are_real_tests():
    found = review(sampled(0, scc=500), sampled(14, range(36), scc=500))
    assert found.cows["status"].tolist() == ["chronic"] * 36


@pytest.mark.parametrize("dim", [True, False])
def test_a_seasonal_herds_first_calvers_are_a_real_test(dim):
    days = [sampled(0), sampled(30), sampled(105, [3, 4, 50], calved=95)]
    assert today(*(d if dim else d.drop(columns="dim") for d in days)) == [3, 4, 50]


def test_fresh_cows_between_tests_join_the_herd():
    assert today(sampled(0), sampled(20, [50, 51], calved=12)) == [*HERD, 50, 51]


def test_a_last_date_without_counts_changes_nothing():
    plain = review(sampled(0), sampled(30)).cows
    weighed = review(sampled(0), sampled(15, scc=np.nan), sampled(30), sampled(60, scc=np.nan)).cows
    columns = ["cow", "scc", "forecast", "p_high", "status"]
    assert weighed[columns].to_numpy().tolist() == plain[columns].to_numpy().tolist()


@pytest.mark.parametrize("milk", [0, np.nan])
def test_dry_cows_are_not_in_milk(milk):
    dry = sampled(30, range(30, 40), scc=np.nan, milk=milk)
    found = review(sampled(0), sampled(30, range(29)), sampled(30, [29], scc=np.nan), dry)
    assert found.cows["status"].value_counts()[["healthy", "unsampled"]].tolist() == [29, 1]
    assert found.trends.query("figure == 'chronic'")["N"].iloc[-1] == 30


def test_a_cow_listed_as_dry_after_the_test_has_left_it():
    assert today(sampled(0), sampled(12, [0], scc=np.nan, milk=0)) == list(HERD)[1:]


@pytest.mark.parametrize(
    ("date", "says"),
    [
        ("2025-02-09", "slip for the test of 09 Feb 2024"),
        ("2023-02-09", "slip for the test of 09 Feb 2024"),
        ("2024-09-02", "slip for the test of 09 Feb 2024"),
        ("2024-11-20", "285 days after the rest"),
        ("2062-03-01", "in the future"),
    ],
)
def test_a_mistyped_date_is_set_aside_by_name(date, says):
    rows = pd.concat([sampled(0), sampled(30, range(39))]).drop(columns="dim")
    records = read(f"{rows.to_csv(index=False)}39,{date},25,50\n")
    (reason,) = records.problems()["Reason"]
    assert "cow 39" in reason
    assert says in reason
    assert on_latest_test(records.table).sum() == 39


samplings = st.lists(
    st.tuples(st.integers(1, 70), st.sets(st.integers(0, 11), min_size=1)), min_size=2, max_size=7
)


@given(samplings, st.integers(0, 999))
@settings(max_examples=30)
def test_any_sampling_lists_a_cow_once_and_never_changes_an_earlier_forecast(plan, seed):
    rng, dates = np.random.default_rng(seed), np.cumsum([gap for gap, _ in plan])
    days = [
        sampled(int(day), sorted(cows), rng.lognormal(4.5, 1, len(cows)).round() + 1)
        for day, (_, cows) in zip(dates, plan, strict=True)
    ]
    listed = today(*days)
    assert len(set(listed)) == len(listed)
    assert plan[-1][1] <= set(listed)
    whole, earlier, model = table(*days), table(*days[:-1]), shipped_forecaster()
    known = (whole["test_date"] <= earlier["test_date"].max()).to_numpy()
    (later,), (then,) = model.predict(whole, known, [0]), model.predict(earlier, known[known], [0])
    np.testing.assert_allclose(later.cumulative, then.cumulative, atol=1e-5)


def daily(last_day, high_from):
    return [
        sampled(day, range(6), scc=[800 if day >= high_from else 50, *[(25, 100)[day % 2]] * 5])
        for day in range(last_day + 1)
    ]


@pytest.mark.parametrize(("high_from", "status"), [(85, "new"), (50, "chronic")])
def test_daily_counts_are_pooled_into_monthly_tests(high_from, status):
    found = review(*daily(100, high_from), sampled(90, [7], scc=70), sampled(80, [8]))
    cows = found.cows.set_index("cow")
    assert cows["scc"].to_dict() == {"0": 800, "7": 70} | dict.fromkeys("12345", 50)
    assert cows.at["0", "status"] == status
    assert set(found.trends["date"].drop_duplicates().diff().dropna().dt.days) == {30}
    assert "pooled" in sampling_in_words(found)


def test_the_command_says_that_it_pooled(herdlens, tmp_path):
    pd.concat(daily(20, 85)).to_csv(tmp_path / "a.csv", index=False)
    assert len(herdlens("forecast", tmp_path / "a.csv")) == 6
    assert "pooled" in herdlens.said


def test_a_pooled_test_is_the_whole_herd_however_it_has_shrunk():
    days = [sampled(day, range(10 if day < 40 else 2)) for day in range(61)]
    assert today(*days) == [0, 1]


def test_the_next_group_never_changes_the_first_groups_forecast():
    days = [sampled(0), sampled(30, range(12), scc=400), sampled(35, range(12, 40))]
    pairs = Backtest.of(table(*days, sampled(60)), shipped_forecaster()).pairs(Bands())
    on_the_day = review(*days[:2]).cows.query("scc == 400")["p_high"]
    assert pairs.query("scc == 400")["p_high"].tolist() == pytest.approx(
        on_the_day.tolist(), abs=2e-4
    )


def test_a_low_retest_does_not_clear_a_cow_for_drying_off():
    found = review(sampled(200), sampled(230, scc=[900, *[50] * 39]), sampled(240, [0]))
    late = found.dry_off(DryOffRule(last_tests=1))
    assert late[["cow", "advice", "tests"]].iloc[0].tolist() == ["0", "vet_to_confirm", 1]


def test_later_daily_counts_never_change_a_backtest():
    def replay(last_day):
        pairs = Backtest.of(table(*daily(last_day, 85)), shipped_forecaster()).pairs(Bands())
        return set(pairs[["cow", "test_date", "forecast", "actual"]].itertuples(index=False))

    assert replay(100) < replay(147)


def test_expected_counts_add_up_the_chances():
    found = review(sampled(0, scc=150), sampled(30, scc=150))
    assert set(found.cows["band"]) == {"amber"}
    assert found.expected_bands[Band.RED] == round(found.cows["p_high"].sum()) > 5
    assert sum(found.expected_bands.values()) == 40


def test_a_review_never_pools_herds():
    both = [sampled(0, scc=500).assign(herd="A"), sampled(0).assign(herd="B")]
    assert len(review(*both).cows) == 80
    for figure in ("tank", "trends", "expected_bands"):
        with pytest.raises(InputError, match="2 herds"):
            getattr(review(*both), figure)
