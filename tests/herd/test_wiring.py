"""Settings and rules, followed from where they are set to what the user is shown."""

import pandas as pd
from python_calamine import CalamineWorkbook

from core.herd.review import Review
from core.records.timeline.checked import checked_table
from core.scc.bands import Bands
from core.scc.forecaster import shipped_forecaster
from core.scc.outlook import Outlook


def review(rows):
    table = checked_table(pd.DataFrame(rows, columns=["cow", "test_date", "dim", "parity", "scc"]))
    return Review(Outlook.of(table, shipped_forecaster()), Bands())


def test_a_low_cow_with_a_high_risk_is_rising_and_is_watched():
    counts = {"steady": [20, 25, 20], "rising": [600, 500, 190], "red": [900, 900, 900]}
    cows = review(
        (cow, f"2024-0{month + 1}-15", 200 + 30 * month, 4, scc)
        for cow, series in counts.items()
        for month, scc in enumerate(series)
    ).cows.set_index("cow")
    assert cows["rising"].to_dict() == {"red": False, "rising": True, "steady": False}
    assert cows["step"].dropna().str.lower().to_dict()["rising"] == "watch"
    assert pd.isna(cows.at["steady", "step"])


def through_the_dry_period(cow, year, before, after):
    return [(cow, f"{year}-01-15", 300, 2, before), (cow, f"{year}-04-15", 20, 3, after)]


def test_dry_period_figures_count_the_last_twelve_months():
    this_year = [(50, 500), (50, 50), (50, 50), (500, 50), (500, 500), (500, 500), (500, 500)]
    rows = [
        row for n, sccs in enumerate(this_year) for row in through_the_dry_period(n, 2024, *sccs)
    ]
    rows += [row for n in range(10, 17) for row in through_the_dry_period(n, 2023, 50, 500)]
    rows += [(n, "2024-05-15", 50, 3, 50) for n in range(7)]
    trends = review(rows).trends
    assert trends["date"].min() == pd.Timestamp("2024-01-15")
    infections, cures = (
        found[["n", "N"]].to_numpy().tolist()
        for name, found in trends.groupby("figure", sort=False)
        if name.lower().startswith("dry")
    )
    assert infections == [[7, 7], [1, 3], [1, 3]]
    assert cures[-1] == [1, 4]


def test_the_report_follows_every_setting(herdlens, tmp_path):
    file, out = tmp_path / "a.csv", tmp_path / "r.xlsx"
    file.write_text("cow,date,dim,milk,scc\n1,2024-03-15,120,20,400\n2,2024-03-15,90,20,100")
    settings = (
        "--limits 300 500 --tank-limit 240 --milk-price 2 --dry-off-from 100 --dry-off-limit 350"
    )
    herdlens("report", file, "--out", out, *settings.split())
    workbook = CalamineWorkbook.from_path(out)
    summary, dry_off = (
        workbook.get_sheet_by_name(n, load_merged_cells=False).to_python()
        for n in ("Summary", "Dry-off")
    )
    # The cows are 3 and 1 points over score 2, which costs 2.8 kg a day.
    for words in ("500,000 or more", "not under your limit of 240,000", "worth 168 a month"):
        assert words in str(summary)
    assert [row[:2] for row in dry_off[1:]] == [["1", "Antibiotic and sealant: vet to confirm"]]
