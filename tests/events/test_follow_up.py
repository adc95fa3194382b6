import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Farm, Settings
from core.events.cultures import culture_of
from core.events.kinds import EventKind
from core.herd.cases import case_figures
from core.herd.steps import work_list
from core.mastitis.coding import code_entries
from core.mastitis.model import shipped_code_model
from core.report.display import Display
from core.report.event_words import case_table, organism_table, unknown_cows_in_words
from core.report.glance import priorities
from core.report.lists import all_cows, last_month_list, step_lists
from core.report.month import Month, months_of
from core.report.pdf import pdf_report
from core.report.workbook import excel_report
from tests.events.herd import HEADER, NOBODY, TESTS, entries_of, farm, log, steps
from tests.files import read

ASKED = {"2": "vet", "5": "paddle_test", "7": "paddle_test", "121": "paddle_test"}


def high_steps(*more):
    return {cow: step for cow, step in steps(farm(*more).review()).items() if step != "watch"}


def test_an_event_joins_the_animal_who_had_the_tag_on_its_day():
    diary = farm().diary
    heifer, sold = diary.find("7")
    assert diary.animals.loc[[heifer, sold], "presence"].tolist() == ["tested", "gone"]
    sevens = diary.events[diary.events["cow"] == "7"]
    assert sevens["holder"].tolist() == [sold, sold, heifer]
    assert sevens["dim"].tolist() == [256, 259, 2]
    assert high_steps() == ASKED


def test_a_sale_passes_the_tag_on_even_where_the_tests_cannot_tell():
    tests = "cow,test_date,scc\n7,2024-01-10,900\n7,2024-03-10,300\n8,2024-03-10,50\n"
    events = f"{HEADER}7,2024-01-12,culture,LF,,S. aureus,,\n7,2024-01-20,sold,,,,,\n"
    review = farm(tests=tests, events=events).review()
    assert "7" in set(review.cows["cow"])
    assert steps(review)["7"] != "milk_last"


def test_a_sale_that_her_later_tests_contradict_is_passed_over():
    assert (
        high_steps("2,2024-01-15,culture,LF,,S. aureus,,", "2,2024-01-20,sold,,,,,")["2"]
        == "milk_last"
    )


def test_late_news_of_a_sold_cow_is_hers_but_a_treatment_is_the_next_animals():
    late = ["5,2024-03-11,sold,,,,,", "5,2024-03-12,sold,,,,,", "5,2024-03-14,culture,LF,,CNS,,"]
    assert len(farm(*late, "5,2024-09-01,due,,,,,").diary.find("5")) == 1
    diary = (found := farm(*late, "5,2024-03-20,treatment,,,,X,")).diary
    assert diary.animals.loc[diary.find("5"), "presence"].tolist() == ["untested", "gone"]
    assert [cow.cow for cow in found.keep_out().cows] == ["5"]


def test_an_exact_tag_comes_first_and_any_cow_is_found():
    diary = farm("0099,2024-03-11,paddle,LF,,positive,,").diary
    found = {text: diary.animals.loc[diary.find(text)] for text in ("12", "3", "4", "99")}
    assert found["12"]["cow"].tolist() == ["12", "121"]
    assert [found[text]["presence"].item() for text in ("3", "4", "99")] == [
        "dry",
        "missed",
        "untested",
    ]
    assert "1 event of 1 cow (0099)" in unknown_cows_in_words(diary)


@pytest.mark.parametrize(
    ("events", "step"),
    [
        (["11,paddle,LF,,positive"], "culture"),
        (["11,paddle,LF,,trace"], "culture"),
        (["11,paddle,,,negative"], None),
        (["11,paddle,LF,,"], "paddle_test"),
        (["11,clinical,LF,1,"], "culture"),
        (["11,paddle,LF,,positive", "12,paddle,RF,,negative"], "culture"),
        (["11,paddle,LF,,positive", "12,paddle,LF,,negative"], None),
        (["11,paddle,LF,,positive", "12,culture,LF,,"], None),
        (["11,paddle,LF,,positive", "12,culture,RF,,no growth"], "culture"),
        (["11,paddle,,,positive", "12,culture,RF,,no growth"], None),
        (["11,culture,LF,,no growth", "12,clinical,LF,1,"], None),
        (["11,treatment,,,", "14,clinical,LF,1,"], "culture"),
        (["11,treatment,,,", "14,clinical,,1,"], "culture"),
        (["11,clinical,LF,1,", "11,treatment,,,"], None),
        (["11,clinical,LF,3,", "11,treatment,LF,,", "12,culture,LF,,"], "call_vet"),
        (["11,clinical,LF,3,", "12,clinical,LF,1,"], "culture"),
        (["12,culture,LF,,contaminated"], "culture"),
        (["12,culture,LF,,E. coli"], "vet"),
        (["12,culture,LF,,E. coli", "14,treatment,LF,,"], None),
        (["12,culture,LF,,Staph aureus", "14,treatment,LF,,"], "milk_last"),
        (["12,culture,LF,,Staph aureus", "20,culture,LF,,NG"], "milk_last"),
        (["12,culture,LF,,Staph aureus", "20,culture,LF,,NG", "28,culture,LF,,NG"], None),
        (["12,culture,LF,,Staph aureus", "20,culture,RF,,NG", "28,culture,RF,,NG"], "milk_last"),
    ],
)
def test_the_work_list_moves_on(events, step):
    assert high_steps(*(f"5,2024-03-{event},," for event in events)).get("5") == step


def test_a_sick_cow_with_a_low_count_comes_first_and_is_neither_green_nor_healthy():
    found = farm("6,2024-03-12,clinical,LF,3,,,", "12,2024-03-12,clinical,LF,1,,,")
    (month,) = months_of(found)
    assert priorities(month)[0] == ("Call the vet now for 1 cow", "6.")
    cows = all_cows(month).set_index("Cow")[["Today", "Status", "Next step"]]
    assert cows.iloc[0].tolist() == ["Sick", "Sick", "Call the vet now"]
    assert cows.loc["12"].tolist() == ["Mastitis", "Mastitis", "Culture"]
    assert found.forecast().iloc[0][["cow", "step"]].tolist() == ["6", "vet"]


def test_last_months_finding_stays_open_unless_she_came_down():
    assert "1" not in high_steps()
    assert high_steps("2,2024-03-01,paddle,LF,,positive,,")["2"] == "culture"
    assert high_steps("2,2024-03-11,paddle,,,negative,,")["2"] == "vet"
    assert "2" not in high_steps("2,2024-03-11,treatment,,,,X,")


def test_a_done_step_shows_as_done_and_the_cow_who_matters_most_is_first():
    review = farm("121,2024-03-11,paddle,LF,,positive,,").review()
    lists = step_lists(review.work, review.diary, Display())
    assert list(lists)[:3] == ["paddle_test", "vet", "culture"]
    to_do, done = lists["paddle_test"]
    assert (to_do["Cow"].tolist(), done["Cow"].tolist()) == (["5", "7"], ["121"])
    assert done["Recorded"].item() == "✓ Paddle test LF: positive (11 Mar)"
    assert review.cows["cow"].tolist()[:4] == ["5", "2", "121", "7"]


@pytest.mark.parametrize("kind", ["sold", "died", "dry_off"])
def test_a_cow_that_leaves_is_in_no_list_and_no_tank(kind):
    before, left = farm(), farm(f"5,2024-03-10,{kind},,,,,")
    review = left.review()
    assert before.review().tank == pytest.approx(105_400 / 190)
    assert review.tank == pytest.approx(25_400 / 150)
    assert review.cows["tank_share"].iloc[0] == pytest.approx(12_000 / 25_400, abs=1e-6)
    assert sum(review.expected_bands.values()) == 6
    assert review.next_tank.median_and_range < before.review().next_tank.median_and_range
    for cows in (review.cows, review.work, review.today, entries_of(left)):
        assert "5" not in set(cows["cow"])
    assert review.trends.equals(before.review().trends)


def test_a_whole_herd_can_be_dried_off():
    dried = farm(*(f"{cow},2024-03-12,dry_off,,,,," for cow in (1, 2, 5, 6, 7, 12, 121)))
    assert dried.forecast().empty
    assert pdf_report(months_of(dried)).startswith(b"%PDF")
    assert excel_report(months_of(dried)).startswith(b"PK")


def test_last_months_list():
    listed = last_month_list(*months_of(farm()))
    assert listed[["Cow", "Outcome", "SCC then", "SCC now"]].fillna(0).to_numpy().tolist() == [
        ["2", "Still high", 500, 600],
        ["4", "Not sampled", 350, 0],
        ["1", "Low", 800, 60],
        ["3", "Dry", 300, 0],
        ["7", "Gone", 900, 0],
    ]
    assert listed["What was done"].tolist()[:2] == [
        "Treatment: Tubes, milk OK from 20 Feb 2024 (12 Feb)",
        "Nothing recorded",
    ]


def presence(found, tag):
    return found.diary.animals.loc[found.diary.find(tag), "presence"].tolist()


def test_a_calving_puts_her_back_in_milk_before_any_test_and_starts_a_lactation():
    found = farm("3,2024-03-15,calved,,,,,", "3,2024-03-18,paddle,LF,,positive,,")
    assert (presence(farm(), "3"), presence(found, "3")) == (["dry"], ["fresh"])
    assert steps(found.review())["3"] == "culture"
    assert found.diary.events.iloc[-1][["dim", "lactation"]].tolist() == [3, -1]
    assert presence(farm("6,2024-01-20,calved,,,,,"), "6") == ["tested"]


def test_a_bought_cow_is_found_at_once_and_has_nothing_of_her_tags_last_wearer():
    assert presence(farm("88,2024-03-11,bought,,,,,"), "88") == ["untested"]
    assert presence(farm("5,2024-03-11,bought,,,,,"), "5") == ["tested"]
    assert presence(farm("4,2024-05-01,bought,,,,,"), "4") == ["untested", "gone"]
    same_day = farm("5,2024-03-11,sold,,,,,", "5,2024-03-11,bought,,,,,")
    assert presence(same_day, "5") == ["untested", "gone"]


def test_case_figures():
    found = (
        farm("5,2024-03-10,culture,LF,,S. aureus,,", "5,2024-03-10,culture,RF,,NG,,")
        .review()
        .case_figures
    )
    # 8, 9 and 7 cows in milk over the 60 days from 10 January.
    assert found.cases == (3, pytest.approx(8 * 60 / 365))
    assert (found.early_cases, found.repeat_cases, found.low_after_treatment) == (
        (1, 2),
        (1, 3),
        (1, 2),
    )
    assert case_table(found)["Your herd"][0] == "228 per 100 cows a year (3/1.3)"
    assert organism_table(found).to_numpy().tolist() == [
        ["Staph. aureus", "67% (2/3)"],
        ["No growth", "33% (1/3)"],
    ]


def test_no_recorded_case_is_not_a_rate_of_zero():
    found = farm(events=f"{HEADER}3,2024-02-20,dry_off,,,,,").review().case_figures
    assert set(case_table(found)["Your herd"]) == {"not recorded"}


def test_a_smallholder_keeps_a_round_without_any_test():
    found = Farm(
        events=log(
            [
                "Rani,2024-03-01,paddle,LF,,+,,",
                "Gauri,2023-01-05,culture,,,Strep ag,,",
                "Moti,2024-03-01,clinical,,2,,,",
            ]
        )
    )
    diary = found.diary
    assert work_list(diary).set_index("cow")["step"].to_dict() == {
        "Rani": "culture",
        "Gauri": "milk_last",
        "Moti": "culture",
    }
    assert "1 case;" in case_table(case_figures(diary, None))["Your herd"][0]
    coded = code_entries(entries_of(found), shipped_code_model())
    assert coded.set_index("cow")["code"].to_dict() == {"Rani": "II", "Moti": "III"}


@pytest.mark.parametrize(
    ("event", "code"),
    [
        ("2024-03-11,paddle,LF,,trace,,", "II"),
        ("2024-03-11,paddle,LF,,negative,,", "I"),
        ("2024-03-11,clinical,,,,,", "III"),
        ("2024-02-11,clinical,LF,3,,,", "I"),
        ("2024-03-09,treatment,,,,A,2024-03-15", "III"),
        ("2024-03-01,treatment,,,,A,2024-03-08", "I"),
    ],
)
def test_the_code_takes_her_events_into_account(event, code, herdlens, tmp_path):
    coded = code_entries(entries_of(farm(f"12,{event}")), shipped_code_model())
    assert coded.set_index("cow")["code"]["12"] == code
    (tmp_path / "t").write_text(TESTS)
    (tmp_path / "e").write_text(f"{HEADER}012,{event}")
    printed = herdlens("classify", tmp_path / "t", tmp_path / "e")
    assert printed.query("cow == '12'")["code"].tolist() == ["I", "I", code]


@pytest.mark.parametrize(
    ("growth", "texts"),
    {
        "contagious": [
            "STAPH AUREUS",
            "S.aureus ++",
            "Streptococcus agalactiae",
            "CNS, Mycoplasma bovis",
            "no E. coli, Staph. aureus",
        ],
        "other": [
            "Strep. dysgalactiae",
            "Non-aureus staphylococci",
            "coagulase negative staph",
            "Gram negative",
            "Strep non-ag",
        ],
        "none": [
            "No growth",
            "NSG",
            "negative",
            "Negative for Staph aureus",
            "Mycoplasma not detected",
        ],
        "unusable": ["Contaminated", "mixed growth", "?"],
    }.items(),
)
def test_cultures_in_the_labs_words(growth, texts):
    assert {text: culture_of(text).growth for text in texts} == dict.fromkeys(texts, growth)


EVENT = st.tuples(
    st.sampled_from(["1", "3", "7", "new"]), st.integers(0, 120), st.sampled_from(EventKind)
)
TABLE = read(TESTS).table
PLAIN = Farm(TABLE).forecast().set_index("cow")[["forecast", "p_high"]]


@given(st.lists(EVENT, max_size=10))
def test_no_event_changes_a_forecast_or_is_lost(drawn):
    events = pd.DataFrame(drawn, columns=["cow", "days", "event"]).astype({"days": int})
    events["date"] = pd.Timestamp("2023-12-20") + pd.to_timedelta(events["days"], unit="D")
    review = Farm(TABLE, events=events).review()
    cows = review.cows.set_index("cow")
    assert cows[["forecast", "p_high"]].equals(PLAIN.loc[cows.index])
    placed = review.diary.events
    assert len(placed) == len(set(drawn))
    assert placed["cow"].tolist() == review.diary.animals["cow"][placed["holder"]].tolist()
    assert len(last_month_list(Month(review, Settings(), NOBODY))) <= 9


def test_an_event_between_two_tests_is_in_the_lactation_and_of_the_animal_that_it_is_nearest():
    tests = """cow,test_date,calving_date,parity,scc
        calved,2023-10-10,2023-01-01,2,50
        calved,2024-03-10,2024-02-01,3,50
        reused,2023-10-10,2023-01-01,4,50
        reused,2024-03-10,2024-02-01,1,50
        long gone,2022-01-10,2021-10-01,4,50"""
    days = {"calved": ["2024-01-31", "2024-02-01"], "reused": ["2023-10-20", "2024-01-20"]}
    days["long gone"] = ["2022-02-01", "2024-03-01"]
    lines = "\n".join(f"{cow},{day},clinical,,,,," for cow in days for day in days[cow])
    events = farm(tests=tests, events=HEADER + lines).diary.events.groupby("cow")
    assert events.get_group("calved")["dim"].tolist() == [395, 0]
    assert events["holder"].nunique().to_dict() == {"calved": 1, "long gone": 2, "reused": 2}


def test_a_dry_cow_is_back_with_her_next_test_or_a_case_after_calving():
    diary = farm("6,2023-11-20,dry_off,,,,,", "3,2024-04-25,clinical,LF,1,,,").diary
    assert [diary.animals.at[diary.find(tag)[0], "presence"] for tag in "63"] == [
        "tested",
        "missed",
    ]


def test_a_count_too_soon_after_treatment_says_nothing_of_it():
    found = farm("12,2024-03-01,treatment,,,,A,").review().case_figures
    assert found.low_after_treatment == (1, 2)
