import io
import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from core import Farm, read_farm
from core.events.example import example_records
from core.events.simulated import simulated_events
from core.farm.store import FarmStore
from core.records.choices import Choices, MilkUnit
from core.records.history import history_file
from core.records.opening import Answers
from core.records.sheets.containers import File
from core.records.simulated import simulated_herd
from core.report.glance import priorities, tiles
from core.report.herd_words import splits_in_words
from core.report.month import months_of
from core.report.pdf import pdf_report
from core.report.workbook import excel_report
from tests.events.herd import farm
from tests.files import read

NAMES = [
    "بھینس",
    "गौरी",
    "ગંગા",
    "ਰਾਣੀ",
    "বকনা",
    "வெள்ளை",
    "ควาย",
    "Ștefănița",
    "Зорька",
    "奶牛",
    "젖소",
]
POUNDS = (
    "cow,date,milk (lb),linear score,pen,cow "
    "name,RPRO\n1,2024-03-15,50,6,A,=Rose,PREG\n2,2024-03-15,100,2,B,Daisy,OPEN"
)


def pages(months):
    return PdfReader(io.BytesIO(pdf_report(months))).pages


def words(page):
    return " ".join(page.extract_text().split())


def sheet(months, title):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(excel_report(months)))
    headings, *rows = workbook.get_sheet_by_name(title, load_merged_cells=False).to_python()
    return pd.DataFrame(rows, columns=headings)


def named(tags):
    return Farm(pd.DataFrame({"cow": tags, "test_date": "2024-03-15", "scc": 900}))


def test_the_tiles_and_the_three_things_to_do():
    (month,) = months_of(farm())
    red, tank, new, dry = tiles(month)
    assert (red.value, red.change, red.history, red.target, red.on_target) == (
        "4 of 7",
        "-1",
        [2, 5, 4],
        "Target 1",
        False,
    )
    assert (tank.value, tank.on_target, tank.history[-1]) == ("555,000", False, 555)
    assert (new.value, new.detail, dry.value) == ("50%", "2 of 4 low cows", "–")
    assert [order for order, _ in priorities(month)][:2] == [
        "Decide whether to withhold cow 5",
        "Paddle-test 3 cows",
    ]


def test_page_one_stands_alone_and_the_rest_is_for_the_barn_and_the_vet():
    tests, events = example_records()
    (month,) = months_of(Farm(tests, events=events))
    first, *rest = map(words, pages([replace(month, is_simulated=True)]))
    for said in (
        "Example Farm",
        "Simulated example",
        "Herdlens forecaster",
        "The main problem is",
        "Red cows",
        "Worse than target",
        "What to do this month",
        "Chance of red",
    ):
        assert said in first
    assert rest[0].startswith("Barn sheet")
    for said in ("LF RF LH RH", "Last month's list", "Sealant only", "Signature", "Cull review"):
        assert said in " ".join(rest)


def test_the_example_has_the_story_that_the_page_tells():
    tests, events = example_records()
    (month,) = months_of(Farm(tests, events=events))
    assert month.verdicts.index[0].startswith("dry_period")
    assert month.review.cows["step"].iloc[0] == "milk_last"


def test_a_large_herd_gets_ten_pages_at_most_and_the_workbook_has_the_rest():
    tests = simulated_herd(2350, 14)
    months = list(months_of(Farm(tests, events=simulated_events(tests))))
    printed = list(map(words, pages(months)))
    assert len(printed) <= 10
    assert printed[1].startswith("Barn sheet")
    assert "These are the first 30 of" in printed[1]
    assert len(sheet(months, "Dry-off")) == len(months[0].dry_off) > 200


def glyphs(page):
    """Each glyph's number in its font. 0 is the box that stands for a missing character."""
    shown = (
        arguments[0]
        for arguments, operator in page.get_contents().operations
        if operator in (b"TJ", b"Tj")
    )
    texts = (part for item in shown for part in (item if isinstance(item, list) else [item]))
    for text in texts:
        raw = getattr(text, "original_bytes", b"")
        yield from (int.from_bytes(raw[at : at + 2]) for at in range(0, len(raw), 2))


def test_every_name_prints_and_a_character_without_a_font_is_marked():
    assert 0 not in {glyph for page in pages(months_of(named(NAMES))) for glyph in glyphs(page)}
    assert 0 in set(glyphs(pages(months_of(named(["ᎠᎡ"])))[0]))


def test_a_tag_is_never_markup():
    tags = ['#panic("x")', "*a*_b_", "=1+1", "007", "<b>]"]
    assert set(tags) <= set(words(pages(months_of(named(tags)))[1]).split())


def test_a_herds_report_gives_its_place_and_names_no_other():
    herds = [
        simulated_herd(60, 4, seed).assign(herd=name)
        for seed, name in enumerate(["Hill", "Dale", "Moor"])
    ]
    months = list(months_of(Farm(pd.concat(herds)), "Dale"))
    text = " ".join(map(words, pages(months))) + str(sheet(months, "Among other herds"))
    assert "Among 3 herds" in text
    assert "Hill" not in text
    assert "Moor" not in text


def test_the_first_file_sets_the_units_and_a_csv_keeps_its_own(tmp_path):
    store = FarmStore.at(tmp_path / "farm")
    store.add([File("a.csv", POUNDS.encode())])
    store.add(
        [File("b.csv", b"cow,date,milk (kg),scc\n2,2024-03-20,45.36,50")],
        Answers(for_all=Choices(herd_name="")),
    )
    saved = read_farm(store.path)
    assert (saved.settings.show_milk, saved.settings.show_scores) == (MilkUnit.POUNDS, True)
    cows = sheet(months_of(saved), "Cows")
    assert cows[["Name", "Pen", "Breeding", "Milk (lb)", "Score"]].to_numpy().tolist() == [
        ["=Rose", "A", "PREG", 50, 6],
        ["Daisy", "B", "OPEN", 100, 2],
    ]
    assert saved.forecast()["scc"].tolist() == [800, 50]
    priced = replace(saved, settings=replace(saved.settings, milk_price=0.44092))
    assert "at 20 per hundredweight" in str(sheet(months_of(priced), "Summary").to_numpy())
    assert splits_in_words(saved.review())[0].to_numpy().tolist() == [
        ["A", "100% (1/1)"],
        ["B", "0% (0/1)"],
    ]


def test_pens_and_names_read_back_from_a_history(herdlens, tmp_path):
    table = read(POUNDS).table
    pd.testing.assert_frame_equal(read(history_file(table)).table, table)
    (file := tmp_path / "history.csv").write_bytes(history_file(table))
    herdlens("history", file, "--out", file)
    assert "pen" not in read(POUNDS, columns={"pen": None}).table


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_the_workbook_opens_in_a_spreadsheet_program(tmp_path):
    (file := tmp_path / "report.xlsx").write_bytes(
        excel_report(months_of(named(["=1+1", "007", "गौरी"]), None))
    )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "ods", "--outdir", tmp_path, file]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    opened = CalamineWorkbook.from_path(tmp_path / "report.ods")
    headings, *rows = opened.get_sheet_by_name("Cows", load_merged_cells=False).to_python()
    assert {row[0]: row[headings.index("SCC")] for row in rows} == {
        "=1+1": 900,
        "007": 900,
        "गौरी": 900,
    }
