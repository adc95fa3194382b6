import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError, read_farm
from core.csv_export import to_csv
from core.events.kinds import QUARTERS, EventKind
from core.events.log import as_log
from core.records.choices import Question
from tests.events.herd import EVENTS, HEADER, TESTS
from tests.files import read, xlsx, zipped

DAIRYCOMP = """\
ID,LACT,FDAT,SCC,Event,DIM,Date,Remark,R
  12,2,10/20/23,55,FRESH,0,10/20/23,NA,NA
  12,2,10/20/23,55,MAST,14,11/03/23,SPRF5,NA
  12,2,10/20/23,55,MAST,14,11/03/23,LR5SP,NA
  12,2,10/20/23,55,SPECT,15,11/04/23,3 days,NA
  12,2,10/20/23,55,MOVE,16,11/05/23,NA,NA
  13,1,01/02/23,70,DRY,305,11/03/23,NA,NA
"""
DATASTREAM = """\
H1,69,01,15,
H2,SOME FARM,
S0,10,12345,01,
S1,0,0041,0,12,08,00,00,2,041226,01,
S3,051123,0,2,0,0118,0445,0354,0420,0000000,0,0090,
S5,060112,0,00,
S3,060125,0,2,0,0318,0345,0314,0420,0000000,0,0278,
SJ,060126,0,00,
S4,060314,0,00,
SM,060401,0,00,
SX,2850,
L1,0,0041,01,
"""


def rows(events, *columns):
    return events[list(columns)].astype(str).fillna("").to_numpy().tolist()


def test_a_dairycomp_export():
    records = read(DAIRYCOMP)
    assert rows(records.events, "cow", "date", "event", "note") == [
        ["12", "2023-10-20", "calved", ""],
        ["12", "2023-11-03", "clinical", "SPRF5; LR5SP"],
        ["13", "2023-11-03", "dry_off", ""],
    ]
    assert (records.unknown_events, records.rows_used, len(records.table)) == ({"SPECT": 1}, 4, 0)
    assert "not about udders or medicines: 1 event (MOVE 1)" in records.notes[0]
    assert read(DAIRYCOMP, events={"spect": "treatment"}).events["event"].iloc[3] == "treatment"


@pytest.mark.parametrize(
    "content", [DATASTREAM, zipped({"DSMEMBER.DAT": DATASTREAM.replace("\n", "\r\n")})]
)
def test_datastream_holds_tests_and_events(content):
    records = read(content)
    assert rows(
        records.table, "herd", "cow", "test_date", "calving_date", "parity", "milk", "fat", "scc"
    ) == [
        ["10/12345/01", "0041", "2005-11-23", "2004-12-26", "7.0", "11.8", "4.45", "90.0"],
        ["10/12345/01", "0041", "2006-01-25", "2006-01-12", "8.0", "31.8", "3.45", "278.0"],
    ]
    assert rows(records.events, "date", "event") == [
        ["2006-01-12", "calved"],
        ["2006-01-26", "clinical"],
        ["2006-04-01", "sold"],
    ]


def test_a_datastream_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        read(DATASTREAM[: DATASTREAM.index("0314,0420")])


def test_events_as_people_type_them():
    sheet = [
        ["Treatment book"],
        ["Ear tag", "Date", "Event", "Quarter", "Severity", "Result", "Drug", "Milk OK"],
        ["007", "13/02/2024", "Mastitis", "left rear + RF", "severe", "", "Tubes", "20/02/2024"],
        ["8", "14/02/2024", "CMT", "Q9", "", "T", "", ""],
        ["9", "14/02/2024", "Treated", "", "", "", "Tubes", "4 days"],
        ["9", "14/02/2064", "Sold", "", "", "", "", ""],
    ]
    records = read(TESTS, xlsx(Book=sheet))
    assert rows(
        records.events, "cow", "event", "quarter", "grade", "result", "milk_ok_date", "note"
    ) == [
        ["7", "clinical", "LH", "3.0", "", "2024-02-20", ""],
        ["7", "clinical", "RF", "3.0", "", "2024-02-20", ""],
        ["8", "paddle", "", "", "trace", "", "Quarter “Q9”"],
        ["9", "treatment", "", "", "", "", "Milk OK “4 days”"],
    ]
    assert records.problems()["Reason"].iloc[0] == "dated in the future"


def test_a_labs_list_of_cultures_needs_no_event_column():
    events = read("Cow,Sample date,Quarter,Organism\n5,2024-03-12,LF,E. coli").events
    assert rows(events, "event", "result") == [["culture", "E. coli"]]


def test_a_test_file_with_a_column_called_event_stays_one():
    assert len(read("cow,date,scc,event\n1,2024-01-10,50,MAST").table) == 1


@pytest.mark.parametrize(
    ("content", "setting"),
    [
        ("cow,date,event\n1,03/04/2024,sold", "date_order"),
        ("cow,date,event,result\n1,2024-03-04,paddle,1\n2,2024-03-04,paddle,3", "paddle_scale"),
        ("cow,event\n1,sold", "columns"),
    ],
)
def test_two_readings_are_asked_about(content, setting):
    with pytest.raises(Question) as asked:
        read(content)
    assert asked.value.setting == setting


def test_events_without_a_herd_join_the_one_with_their_tags():
    herds = "herd,cow,date,scc" + "".join(
        f"\n{cow},2024-01-10,50" for cow in ("A,1", "A,2", "B,2", "B,3")
    )
    assert read(herds, "cow,date,event\n3,2024-01-12,sold").events["herd"].item() == "B"
    with pytest.raises(Question, match="Which herd"):
        read(herds, "cow,date,event\n2,2024-01-12,sold")
    assert (
        read(herds, "cow,date,event\n2,2024-01-12,sold", herd_name="a").events["herd"].item() == "A"
    )


TEXT = st.sampled_from(["", "=1+1", "牛, “é”", "**<b>", "-5 ml"])
EVENT = st.fixed_dictionaries(
    {
        "cow": st.sampled_from(["007", "=1+1", "Rani"]),
        "date": st.sampled_from(["2024-01-02", "2024-02-01"]),
        "event": st.sampled_from([kind for kind in EventKind if kind != "paddle"]),
        "quarter": st.sampled_from(["", *QUARTERS]),
        "grade": st.sampled_from([None, 1, 3]),
        "milk_ok_date": st.sampled_from([None, "2024-03-01"]),
        **dict.fromkeys(["result", "product", "note"], TEXT),
    }
)


@given(st.lists(EVENT, min_size=1, max_size=8))
def test_the_log_reads_back_as_itself(events):
    log = as_log(pd.DataFrame(events))
    pd.testing.assert_frame_equal(read(to_csv(log)).events, log)


def test_the_commands(herdlens, tmp_path):
    tests, events, out, saved = (tmp_path / name for name in ("t", "e", "log.csv", "farm"))
    tests.write_text(TESTS)
    events.write_text(f"{EVENTS}5,2024-03-11,paddle,LF,,positive,,\n99,2024-03-11,SPECT,,,,,")
    assert len(herdlens("events", events)) == 11
    assert "--event SPECT=treatment" in herdlens.said
    assert herdlens("forecast", tests, events).iloc[0][["cow", "step"]].tolist() == ["5", "culture"]
    assert "no tests" in herdlens("forecast", events, refuses=True)

    herdlens("add", tests, events, "--farm", saved)
    herdlens("add", events, "--farm", saved, "--event", "SPECT=treatment")
    assert "1 new event, 11 repeated" in herdlens.said
    for _ in range(2):
        herdlens("events", saved, "--out", out)
    assert "1 event of 1 cow (99)" in herdlens.said
    assert read_farm(out).events.equals(read_farm(saved).events)
    assert "would be lost" in herdlens("events", events, "--out", out, refuses=True)
    events.write_text(f"{HEADER}98,2024-03-12,SPECT,,,,,")
    assert herdlens("events", saved, events)["cow"].iloc[-1] == "98"


@pytest.mark.parametrize(
    ("name", "tests", "kinds"),
    [
        (
            "dairycomp-events.csv",
            0,
            {"clinical": 12, "dry_off": 29, "sold": 4, "died": 3, "do_not_breed": 1, "calved": 37},
        ),
        ("DSMEMBER.DAT", 1567, {"clinical": 14, "dry_off": 36, "sold": 128, "calved": 311}),
        ("vermont-cultures.csv", 0, {"culture": 1769}),
    ],
)
def test_real_files(real_data, name, tests, kinds):
    farm = read_farm(real_data / "events" / name)
    assert (len(farm.tests), farm.events["event"].astype(str).value_counts().to_dict()) == (
        tests,
        kinds,
    )
    assert not farm.records.unknown_events
