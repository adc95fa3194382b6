import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mastitis.coding import scc_curve, sickest_first
from core.mastitis.entries import read_entries
from core.mastitis.model import shipped_code_model
from core.mastitis.typed import typed_entries
from core.records.fields import OBSERVED
from core.report.mastitis.codes import code_table, worded_codes
from tests.files import upload


def entry(**fields):
    return typed_entries(pd.DataFrame([fields])).assign(cow="1")


def coded(**fields):
    return worded_codes(entry(**fields), shipped_code_model()).iloc[0]


@pytest.mark.parametrize(
    ("fields", "code", "says"),
    [
        ({"scc": 40}, "I", "No sign in these records: SCC is low. Still check her milk and udder"),
        ({"scc": 199}, "I", "No sign"),
        ({"scc": 200}, "II", "By rule: her SCC is 200,000"),
        ({"scc": 800, "previous_scc": 900}, "II", "From her records: SCC is high"),
        ({"scc": 40, "cmt": 1}, "II", "By rule: her paddle test"),
        ({"scc": 40, "abnormal_milk": 1}, "III", "By rule: her milk is abnormal"),
        ({"scc": 40, "swollen_udder": 1, "sick_cow": 1}, "III", "Call the vet now"),
        ({"scc": 40, "vet_treated": 1}, "III", "withdrawal"),
        ({"scc": 2000, "milk": 15, "usual_milk": 30}, "III", "SCC is high and yield is down"),
        ({"scc": 5000}, "III", "times the ordinary risk of a clinical case. Examine her today"),
        ({"scc": 250, "dim": 4}, "II", "first 5 days"),
        ({"sick_cow": 1}, "III", "Call the vet now"),
        ({"scc": 40, "milk": 20, "usual_milk": 30}, "II", "fallen by a third or more. Examine her"),
        ({"scc": 40, "milk": 21, "usual_milk": 30}, "I", "No sign"),
        ({"milk": 0, "usual_milk": 30}, "", "no usable SCC"),
        ({"scc": 45_000}, "", "would be 45 million cells/mL; for 45,000 cells/mL, type 45"),
        ({"scc": 9999}, "III", "SCC is high"),
        ({"scc": 0}, "", "no usable SCC"),
        ({"scc": 250_000}, "", "SCC 250,000 is not possible (counts are in thousands"),
        ({"scc": 40, "lactose": 3073}, "I", "Not used: Lactose 3,073 is not possible"),
    ],
)
def test_codes_and_reasons(fields, code, says):
    found = coded(**fields)
    assert found["code"] == code
    assert says in f"{found['why']} {found['next_step']}"


def test_a_blank_is_not_a_zero():
    blank, dry = coded(scc=150, milk=None, usual_milk=30), coded(scc=150, milk=0, usual_milk=30)
    assert blank["p_III"] == coded(scc=150)["p_III"] < dry["p_III"]


records = st.fixed_dictionaries(
    {"scc": st.floats(1, 50_000)},
    optional={
        name: st.floats(-10, 2 * highest)
        for name, highest in {
            "previous_scc": 9999,
            "milk": 60,
            "usual_milk": 60,
            "dim": 400,
            "parity": 9,
            "lactose": 5,
        }.items()
    },
)


@given(records)
def test_a_higher_scc_never_gives_a_lower_code_or_a_nan(fields):
    curve = scc_curve(entry(**fields), shipped_code_model())
    assert curve["code"].is_monotonic_increasing
    assert curve["p_III"].is_monotonic_increasing
    np.testing.assert_allclose(curve[["p_I", "p_II", "p_III"]].to_numpy().sum(axis=1), 1, atol=2e-4)


@given(records, st.dictionaries(st.sampled_from(OBSERVED), st.integers(0, 1)))
def test_observations_never_lower_a_code(fields, seen):
    assert coded(**fields, **seen)["code"] >= coded(**fields)["code"]


def test_a_file_gives_one_code_per_row_in_order():
    entries = read_entries(
        upload("""
            Ear tag;SCC;CMT;Sick cow;Fat
            9;50;neg;no;4,1
            007;50;Trace;;
            9;-5;;;
            3;60;++;Yes;
            4;70;;maybe;99
            Average;57;;;
        """)
    ).entries
    found = worded_codes(entries, shipped_code_model())
    assert found[["cow", "code"]].to_numpy().tolist() == [
        ["9", "I"],
        ["007", "II"],
        ["9", ""],
        ["3", "III"],
        ["4", ""],
    ]
    assert "SCC “-5” is not possible" in found["why"][2]
    assert found["why"][4] == (
        "No code: she may have a sign. Not understood: “maybe” under “Sick cow”. "
        "Not used: Fat “99” is not possible."
    )


def test_a_file_of_counts_alone_numbers_its_cows(herdlens, tmp_path):
    (tmp_path / "a.csv").write_text("scc\n50\n300\n")
    printed = herdlens("classify", tmp_path / "a.csv")
    assert list(printed) == ["cow", "code", "p_I", "p_II", "p_III", "reason", "herd", "test_date"]
    assert printed[["cow", "code"]].to_numpy().tolist() == [["1", "I"], ["2", "II"]]


def test_reasons_list_every_sign_and_steps_add_up():
    found = coded(scc=40, sick_cow=1, abnormal_milk=1, swollen_udder=1, vet_treated=1, cmt=1)
    assert found["why"] == (
        "By rule: the cow is sick, her milk is abnormal, her udder is swollen, she is under "
        "treatment and her paddle test is positive."
    )
    assert found["next_step"] == (
        "Call the vet now. Keep her milk out of the tank until the withdrawal period is over. "
        "Take a sample for culture. Follow the vet's plan. "
        "Milk her last, and ask the vet about a culture of the positive quarter."
    )
    assert coded(scc=40, sick_cow=1, abnormal_milk=1)["next_step"] == (
        "Call the vet now. Keep her milk out of the tank. Take a sample for culture."
    )


@pytest.mark.parametrize("scc", [300, None])
def test_a_cow_that_was_paddle_tested_is_not_sent_for_a_paddle_test(scc):
    assert "paddle-test" in coded(scc=scc)["next_step"].lower()
    assert "paddle-test" not in coded(scc=scc, cmt=0)["next_step"].lower()
    assert "Her paddle test was negative" in coded(scc=scc, cmt=0)["next_step"]


def test_a_confirmed_count_is_used():
    typed = pd.DataFrame({"scc": [45_000.0]})
    assert typed_entries(typed, confirmed=True)["scc"].tolist() == [45_000]


def test_the_sickest_cow_is_first_and_keeps_her_herd_and_date():
    entries = read_entries(
        upload("""
            Herd,Cow,Date,SCC (x1000),Sick,Clots,Treated
            Hill,healthy,2024-01-15,40,yes,,
            Hill,healthy,2024-03-15,40,,,
            Hill,unsampled,2024-03-15,,,,
            Hill,raised,2024-03-15,300,,,
            Hill,unclear,2024-03-15,40,hmm,,
            Hill,high,2024-03-15,5000,,,
            Hill,higher,2024-03-15,9000,,,
            Hill,treated,2024-03-15,900,,,yes
            Hill,clots,2024-03-15,120,,yes,
            Vale,sick,2024-03-14,,yes,,
        """)
    ).entries
    listed = code_table(sickest_first(worded_codes(entries, shipped_code_model())))
    assert " ".join(listed["cow"]) == (
        "sick clots treated higher high unclear raised unsampled healthy healthy"
    )
    assert listed.iloc[0][["herd", "test_date"]].tolist() == ["Vale", pd.Timestamp("2024-03-14")]
    assert listed["reason"].iloc[-1] == (
        "By rule: the cow is sick. This is an earlier record: go by the latest test."
    )
