import numpy as np

from core.csv_export import to_csv
from core.mastitis.entries import latest_entries, read_entries
from core.mastitis.model import shipped_code_model
from core.records.history import history_file
from core.records.simulated import simulated_herd
from core.report.mastitis.codes import worded_codes
from tests.files import read, upload

FIGURES = ["scc", "previous_scc", "milk", "usual_milk"]
TWO_TESTS = """
    cow,test_date,milk (kg),scc (x1000),Sick
    1,2024-03-15,20,900,
    1,2024-01-15,30,80,
    2,2024-01-15,30,5000,
    3,2024-01-15,25,60,
    3,2024-03-15,26,70,
    4,2024-01-15,25,60,
    4,2024-03-15,26,70,hmm
"""


def coded(entries):
    return worded_codes(entries, shipped_code_model())


def test_her_last_test_gives_her_usual_values_in_a_file_and_in_the_herd():
    for entries in (read_entries(upload(TWO_TESTS)).entries, latest_entries(read(TWO_TESTS).table)):
        assert entries[FIGURES].iloc[0].tolist() == [900, 80, 20, 30]


def test_only_the_latest_test_has_steps_for_today():
    found = coded(read_entries(upload(TWO_TESTS)).entries)
    assert found["earlier_record"].tolist() == [False, True, True, True, False, True, False]
    assert found.loc[2, ["code", "next_step"]].tolist() == [
        "III",
        "This is an earlier record: go by the latest test.",
    ]
    assert "Examine her today" in found["next_step"][0]


def test_an_unclear_sign_gives_no_code_in_the_herd_either():
    found = coded(latest_entries(read(TWO_TESTS).table)).set_index("cow").loc["4"]
    assert found["code"] == ""
    assert "her entry for “Sick cow”" in found["why"]


def test_a_sign_without_a_sample_reaches_the_herds_list():
    text = """
        cow,test_date,milk (kg),scc (x1000),Treated
        1,2024-03-15,20,50,
        1,2024-03-18,,,yes
        2,2024-03-15,0,,yes
        3,2024-03-15,25,60,
        4,2024-03-15,25,60,
    """
    found = coded(latest_entries(read(text).table))
    assert (found["cow"] + ":" + found["code"]).tolist() == ["1:III", "2:III", "3:I", "4:I"]


def test_a_morning_milking_is_not_the_evenings_last_test():
    text = """
        cow,test_date,milk (kg),scc (x1000)
        1,2024-02-15,20,40
        1,2024-02-15,10,60
        1,2024-03-15,20,80
        1,2024-03-15,10,90
    """
    entries = read_entries(upload(text)).entries
    np.testing.assert_allclose(entries[FIGURES][2:], [[80, 50, 20, 20], [90, 50, 10, 10]])


def test_the_herd_and_the_file_agree():
    rows = simulated_herd()[["cow", "test_date", "parity", "dim", "milk", "scc"]]
    latest = rows[rows["test_date"] == rows["test_date"].max()]
    with_previous = latest.assign(previous_scc=np.resize([20, 900, 60], len(latest)))
    for frame in (rows.sample(frac=1, random_state=0), with_previous):
        data = to_csv(frame.rename(columns={"milk": "milk (kg)"}))
        herd = coded(latest_entries(read(data).table))
        both = herd.merge(coded(read_entries(upload(data)).entries), on=["cow", "test_date"])
        assert len(both) == len(herd) > 50
        for name in ("code", "p_III", "next_step"):
            assert both[f"{name}_x"].dropna().tolist() == both[f"{name}_y"].dropna().tolist()


def test_spellings_and_a_mistyped_year_do_not_split_her_records():
    rows = [f"Hill,00{cow},2024-02-15,{10 * cow}" for cow in range(1, 7)]
    rows += [f"HILL,{cow},2024-03-15,500" for cow in range(1, 6)] + ["HILL,6,2025-03-15,500"]
    entries = read_entries(upload("\n".join(["herd,cow,date,scc (x1000)", *rows]))).entries
    assert entries["previous_scc"][6:11].tolist() == [10, 20, 30, 40, 50]
    assert not entries["earlier_record"][6:].any()
    assert "looks like a slip" in entries["problem"][11]


def test_a_sign_in_one_quarter_is_the_cows():
    text = "cow,date,quarter,scc (x1000),Clots\n1,2024-03-15,LF,50,yes\n1,2024-03-15,RF,50,no"
    assert coded(read_entries(upload(text)).entries)["code"].tolist() == ["III", "III"]


def test_signs_survive_the_history_file():
    text = """
        cow,date,scc (x1000),Temp,Mastitis,CMT
        1,2024-03-15,50,40,,0
        2,2024-03-15,50,385,,0
        3,2024-03-15,50,38.5,subclinical,0
        4,2024-03-15,50,38.5,,1
        5,2024-03-15,50,38.5,,0
    """
    table = read(history_file(read(text).table)).table
    assert coded(latest_entries(table))["code"].tolist() == ["III", "", "II", "II", "I"]
