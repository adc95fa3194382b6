"""The tank's forecast, and the edges of withholding."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.herd.money import Prices, Withholding, best_withholding
from core.herd.tank import TankForecast, least_to_withhold, tank_moments, tank_scc

# Means of 100 and 300, with standard deviations as large. The third cow has no yield.
NEXT_TEST = SimpleNamespace(mean=lambda power=1: np.array([100.0, 300, 900]) ** power * power)
MILK = pd.Series([30, 10, np.nan])


def cows(*milk_and_scc):
    return pd.DataFrame(milk_and_scc, columns=["milk", "scc"], dtype=float)


def test_next_months_tank():
    # The variance is 75^2 + 75^2, which is half of 150^2.
    assert tank_moments(MILK, NEXT_TEST) == pytest.approx((150, np.log(1.5)))
    tank = TankForecast.of(MILK, NEXT_TEST)
    # 150 / sqrt(1.5) x e^-0.09, and 1.2816 spreads of 0.5878 either way.
    assert tank.median_and_range == pytest.approx([111.93, 52.70, 237.76], abs=0.02)
    assert tank.chance_over(237.76) == pytest.approx(0.1, abs=1e-4)
    prices = Prices((0, 52.70, 111.93), (3, 2, 1))
    assert prices.chances(tank) == pytest.approx([0.1, 0.4, 0.5], abs=1e-3)


def test_only_cows_with_a_count_and_milk_are_in_the_tank():
    assert tank_scc(cows((0.5, 400), (1.5, 200), (0, 9000), (30, None), (None, 50))) == 250
    assert np.isnan(tank_scc(cows((0, 100))))


@pytest.mark.parametrize(
    ("herd", "withheld"),
    [
        ([(1, 299.5), (1, 100)], []),
        ([(10, 300), (10, 100)], [0]),
        ([(10, 300), (10, 200)], None),
        # Without the small cow alone, it would be exactly on the limit.
        ([(10, 300), (10, 100), (1, 250)], [0]),
        # The highest count gives far more milk than is needed.
        ([(40, 210), (100, 190), (3, 205), (9, 300), (30, 301), (50, 140)], [3]),
        ([(0.3, 400), (0.2, 400), (0.2, 410), (1, 125)], [1, 2]),
    ],
)
def test_the_least_milk_that_brings_the_tank_under_200(herd, withheld):
    found = least_to_withhold(cows(*herd), 200)
    assert (found if found is None else sorted(found)) == withheld


def test_what_withholding_gains():
    herd, prices = cows((10, 1000), (90, 100)), Prices((0, 150), (0.5, 0.4))
    one, both = (Withholding.of(herd, pd.Index(rows), prices) for rows in ([0], [0, 1]))
    assert (one.milk, one.tank, one.gain) == pytest.approx((10, 100, 45 - 40))
    assert (both.milk, both.gain) == pytest.approx((100, -40))
    assert Withholding.of(herd, pd.Index([0]), None).gain is None


def test_a_tank_on_the_start_of_a_band_can_leave_it_but_only_for_a_better_price():
    herd = cows((10, 1100), (90, 100))
    assert best_withholding(herd, Prices((0, 200), (0.41, 0.4))).gain == pytest.approx(-3.1)
    assert best_withholding(herd, Prices((0, 200), (0.4, 0.4))) is None


@pytest.mark.parametrize(
    ("starts", "prices", "says"),
    [
        ((), (), "^Give from 1 to 12"),
        ((0, 200), (1,), "^Give from 1 to 12"),
        (tuple(range(13)), (1,) * 13, "^Give from 1 to 12"),
        ((1,), (1,), "^The first band starts at 0, .* thousand.$"),
        ((0, 200, 200), (1, 1, 1), "count of its own"),
        ((0, 5001), (1, 1), "up to 5,000"),
        ((0,), (-0.01,), "^Every band needs its full price"),
        ((0,), (1e6 + 1,), "to a million"),
    ],
)
def test_prices_that_cannot_be(starts, prices, says):
    with pytest.raises(InputError, match=says):
        Prices(starts, prices)
    assert Prices((*range(11), 5000), (0,) + (1e6,) * 11).at(5000) == 1e6
