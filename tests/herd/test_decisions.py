import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Farm, InputError, Settings
from core.csv_export import to_csv
from core.herd.dry_off import DryOffRule, RuleName
from core.herd.money import Prices, Withholding, best_withholding
from core.herd.tank import tank_history
from core.report.decision_words import cull_reasons, dry_off_in_words, dry_off_warnings
from core.report.lists import tank_list
from core.report.month import Month
from core.report.tank_words import withholding_in_words, worth_in_words
from tests.events.herd import log

DAYS = pd.date_range(end="2024-06-01", periods=5, freq="30D")
SEALANT, VET, TEST = "sealant_only", "vet_to_confirm", "test_first"


def cow(tag, counts, parity=2, dim=300):
    days = DAYS[-len(counts) :]
    stage = dim - (DAYS[-1] - days).days
    return pd.DataFrame(
        {"cow": tag, "test_date": days, "scc": counts, "parity": parity, "dim": stage, "milk": 20}
    )


def farm(*cows, events=(), **settings):
    tests = pd.concat([cow("mate", [50] * 5, dim=150), *cows])
    return Farm(tests, Settings(**settings), **({"events": log(events)} if events else {}))


def case(day):
    return f"x,2024-{day},clinical,LF,1,,,"


@pytest.mark.parametrize(
    ("rule", "counts", "events", "advice"),
    [
        ("uk", [900, 199, 199, 199], [], SEALANT),
        ("uk", [200, 50, 50], [], VET),
        ("uk", [50, 50], [], TEST),
        ("uk", [250], [], VET),
        ("uk", [50] * 5, [case("04-01")], SEALANT),
        ("uk", [50] * 5, [case("04-02")], VET),
        ("uk", [50] * 5, [case("03-30"), case("04-03")], VET),
        ("uk", [50], [case("03-01")], VET),
        ("uk", [50] * 5, ["x,2024-02-10,culture,LF,,S. aureus,,"], VET),
        ("ireland", [99] * 5, [], SEALANT),
        ("ireland", [100, 50, 50, 50, 50], [], VET),
        ("ireland", [50] * 5, [case("01-01")], VET),
        ("ireland", [50] * 5, ["x,2023-06-01,clinical,LF,1,,,"], SEALANT),
        ("netherlands", [900, 49], [], SEALANT),
        ("netherlands", [50], [], VET),
        ("netherlands", [20, None], [], SEALANT),
        ("netherlands", [20, None, None], [], TEST),
        ("new-york", [200] * 3, [], SEALANT),
        ("new-york", [201, 50, 50, 50], [], VET),
        ("new-york", [50] * 5, [case("02-01"), case("02-05"), case("05-01")], SEALANT),
        ("new-york", [50] * 5, [case("02-01"), case("03-01"), case("04-01")], VET),
        ("new-york", [50] * 5, [case("05-02")], VET),
        ("new-york", [50] * 5, ["x,2024-02-10,culture,LF,,CNS,,"], VET),
        ("new-york", [50] * 5, ["x,2024-02-10,culture,LF,,no growth,,"], SEALANT),
        ("own", [200, 50, 50, 50], [], VET),
        ("own", [None], [], TEST),
    ],
)
def test_the_dry_off_rules(rule, counts, events, advice):
    review = farm(cow("x", counts), events=events).review()
    assert review.dry_off(DryOffRule(name=RuleName(rule)))["advice"].tolist() == [advice]


def test_a_dutch_heifer_has_her_own_limit():
    review = farm(cow("x", [149], parity=1), cow("y", [150], parity=1)).review()
    assert review.dry_off(DryOffRule(name=RuleName.NETHERLANDS))["advice"].tolist() == [
        SEALANT,
        VET,
    ]


def test_a_due_date_overrules_days_in_milk():
    stages = {"soon": 200, "sooner": 210, "far": 400, "late": 260, "later": 330}
    due = [
        "soon,2024-09-01,due,,,,,",
        "sooner,2024-08-10,due,,,,,",
        "far,2024-12-01,due,,,,,",
        "late,2023-09-20,due,,,,,",
    ]
    review = farm(
        *(cow(tag, [50] * 3, dim=dim) for tag, dim in stages.items()), events=due
    ).review()
    assert review.dry_off(DryOffRule())["cow"].tolist() == ["sooner", "soon", "later", "late"]


def test_the_list_says_its_share_what_is_not_recorded_and_a_failed_entry_check():
    found = farm(cow("x", [900] * 5), cow("y", [20] * 5), dry_off=DryOffRule(name=RuleName.IRELAND))
    month = Month(found.review(), found.settings, found.keep_out())
    assert dry_off_in_words(month).startswith("50% (1/2)")
    entry, unrecorded = dry_off_warnings(month)
    assert "the tank is 323,000 cells/mL" in entry
    assert "no clinical cases or cultures" in unrecorded
    high, low = month.dry_off["p_high_after_calving"]
    assert 0 < 2 * low < high < 1


def test_the_dry_off_command(herdlens, tmp_path):
    (file := tmp_path / "a.csv").write_bytes(to_csv(cow("x", [900, 150, 150, 150])))
    assert herdlens("dry-off", file, "--rule", "uk")["advice"].item() == SEALANT
    printed = herdlens("dry-off", file, "--rule", "ireland")
    assert list(printed) == ["herd", "cow", "advice", "reason", "p_high_after_calving"]
    assert printed["reason"].item() == "4 of 4 counts high, highest 900,000 cells/mL"
    assert herdlens("dry-off", file, "--dry-off-tests", "3")["advice"].item() == SEALANT
    assert "--rule own" in herdlens(
        "dry-off", file, "--rule", "uk", "--dry-off-tests", "3", refuses=True
    )


def test_the_cull_review_never_rests_on_one_test():
    def calved(tag, before, after):
        return pd.concat([cow(tag, [before, *[None] * 4]).head(1), cow(tag, after, 3, 40)])

    cows = [
        cow("very high", [701, 701, 701]),
        cow("twice", [700, 9000, 9000]),
        cow("x", [50, 50, 50]),
        cow("aureus", [300, 50, 300]),
        cow("aureus once", [50, 50, 9000]),
        calved("not cured", 300, [300, 300]),
        calved("cured", 300, [50, 300]),
        calved("new", 50, [300, 300]),
    ]
    events = [case("02-01"), case("03-01"), case("04-01")]
    events += [f"{tag},2024-05-01,culture,LF,,Staph aureus,," for tag in ("aureus", "aureus once")]
    found = farm(*cows, events=events).review().to_cull
    assert dict(zip(found["cow"], cull_reasons(found), strict=True)) == {
        "very high": "Over 700,000 three times running",
        "x": "Three or more cases this lactation",
        "aureus": "Staph. aureus with repeated high counts",
        "not cured": "High at drying off and at every test since",
    }


def tank(**settings):
    """200 kg at 290. Without "big" it is 180 kg at 100."""
    found = farm(cow("big", [2000]), *(cow(str(n), [106.25]) for n in range(8)), **settings)
    return Month(found.review(), found.settings, found.keep_out())


@pytest.mark.parametrize(
    ("bonus", "gain", "says"),
    [(0.50, 10, "pays. Best is to keep out cow big"), (0.42, -4.4, "does not pay")],
)
def test_withholding_pays_when_the_kept_milk_earns_more(bonus, gain, says):
    month = tank(prices=Prices((0, 200), (bonus, 0.40)))
    assert (month.best_paid.gain, month.best_paid.milk) == (pytest.approx(gain), 20)
    assert says in withholding_in_words(month)[0]
    assert (month.suggested is None) == (gain < 0)


def test_what_next_months_band_is_worth():
    month = tank(prices=Prices((0, 20, 4000), (0.5, 0.4, 0.1)))
    assert "20,000 to under 4,000,000 cells/mL (over 99%)" in worth_in_words(month)
    assert "about 2,400." in worth_in_words(month)


def test_her_own_ticks_outlast_a_new_limit_but_not_a_new_test():
    ticks = tank().ticks_for(["3"])
    month = tank(ticks=ticks, tank_limit=150)
    assert tank_list(month)["Cow"].tolist()[:2] == ["3", "big"]
    assert [words.split(".")[0][-7:] for words in withholding_in_words(month)] == [
        "cow big",
        "d cow 3",
    ]
    stale = tank(ticks=ticks._replace(date="2024-05-02"), tank_limit=150)
    assert tank_list(stale)["Cow"].iloc[0] == "big"


@given(st.lists(st.tuples(st.integers(5, 40), st.integers(10, 3000)), min_size=1, max_size=5))
def test_no_other_set_pays_better(pairs):
    cows = pd.DataFrame([(200, 50), *pairs], columns=["milk", "scc"], dtype=float)
    prices = Prices((0, 100, 200, 400), (0.5, 0.46, 0.4, 0.3))
    sets = (
        cows.index[[bool(n >> place & 1) for place in range(len(cows))]]
        for n in range(2 ** len(cows))
    )
    best = best_withholding(cows, prices)
    most = max(Withholding.of(cows, some, prices).gain for some in sets)
    assert max(best.gain if best else 0, 0) == pytest.approx(most)


@pytest.mark.parametrize(
    ("starts", "prices"), [((100,), (1,)), ((0, 0), (1, 2)), ((0, 200), (1, np.nan))]
)
def test_bands_that_leave_a_tank_without_a_price_are_refused(starts, prices):
    with pytest.raises(InputError):
        Prices(starts, prices)


def test_the_three_month_mean_is_geometric():
    history = tank_history(Farm(cow("x", [50, 100, 200, 400, 800])).review().standing)
    assert history["mean"].tolist()[2:] == pytest.approx([100, 200, 400])


def test_the_limit_comes_before_the_best_price():
    month = tank(prices=Prices((0, 200), (0.5, 0.4)), tank_limit=99)
    assert (month.best_paid.tank, month.suggested.tank < 99) == (100, True)
