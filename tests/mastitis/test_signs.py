import pytest

from core.mastitis.entries import read_entries
from core.mastitis.model import shipped_code_model
from core.records.choices import PaddleScale, Question
from core.report.mastitis.codes import worded_codes
from tests.files import upload


def coded(headers, *rows, **choices):
    """Cows with a low count, and these cells."""
    lines = [f"Cow\tSCC (x1000)\t{headers}", *(f"{n}\t50\t{row}" for n, row in enumerate(rows, 1))]
    entries = read_entries(upload("\n".join(lines), **choices)).entries
    return worded_codes(entries, shipped_code_model())


def codes(headers, *rows, **choices):
    return coded(headers, *rows, **choices)["code"].tolist()


@pytest.mark.parametrize(
    ("header", "code", "cells"),
    [
        ("Clots", "III", "flakes|LF|x|2|++|not normal|no clots but watery|clots not treated|絮状"),
        ("Clots", "III", "LF ok RF clots|LF no milk|slight|2024-03-02"),
        ("Clots", "I", "|-|none|normal|OK|no clots|No clots or flakes|0|n/a|LF ok|keine Flocken"),
        ("Clots", "I", "pas de grumeaux|无凝块|clots: no|nil|FALSE|0.0|not checked"),
        ("Clots", "", "?|maybe|see book|not sure|no better|#REF!"),
        ("Swollen udder (Y/N)", "III", "LR|hot and hard|left front"),
        ("Treated", "III", "ceftiofur|02/03/2024|Ubrolexin 2 tubes|yes"),
        ("Treated", "I", "not treated|untreated|no antibiotics|none given|no|00000000"),
        ("Date of treatment", "III", "2024-03-02"),
        ("Fever", "III", "yes|39.5|103|not eating|off feed"),
        ("Fever", "I", "no|38.6|no fever|normal (38.5)"),
        ("Rectal temp (°C)", "III", "39,5|40.2 C|104F|high"),
        ("Temperature", "I", "39.4|38|101.5|0|normal"),
        ("Sample temp", "I", "40"),
        ("Temp", "I", "4|6|21"),
        ("Clinical signs", "III", "clots|LF|fever, down|yes|1"),
        ("Mastitis", "III", "III|clinical|yes|1|2|0 ; RH"),
        ("Mastitis", "II", "II|subclinical|suspected mastitis"),
        ("Mastitis", "I", "I|healthy|0|no"),
        ("Mastitis grade", "III", "I|1|2|3|mild"),
        ("Subclinical mastitis", "II", "yes|1"),
        ("Mastitis in previous lactation", "I", "yes"),
        ("Milk normal?", "III", "no|0|clots"),
        ("Milk normal?", "I", "yes|1|normal"),
        ("Remarks", "III", "clots LF|sold, mastitis|treated 2 March|no clots but swollen"),
        ("Remarks", "I", "sold|hard milker|no mastitis|blood sample taken|never had any mastitis"),
        ("Udder heat", "III", "yes|1|RH"),
        ("Appetite", "III", "poor|no"),
        ("Fièvre", "III", "oui"),
        ("Flocken VL", "III", "ja"),
        ("体温", "III", "40.1"),
        ("CMT", "II", "T|trace|+|2|LF|0,0,2,0|0010|N/N/T/N|LF 3|weak positive"),
        ("CMT", "I", "N|neg|0|0000|0/0/0/0|not done|-"),
    ],
)
def test_cells(header, code, cells):
    cells = cells.split("|")
    assert dict(zip(cells, codes(header, *cells), strict=True)) == dict.fromkeys(cells, code)


def test_several_columns_hold_one_sign():
    assert codes("Fever\tSick", "no\tyes", "yes\tno", "no\t") == ["III", "III", "I"]
    assert codes("Clots\tFlakes\tBlood", "0\t0\t1", "0\t1\t0", "0\t0\t0") == ["III", "III", "I"]
    assert codes("CMT LF\tCMT_RF\tCMT3", "0\t0\t1", "0\t2\t0", "0\t0\t0") == ["II", "II", "I"]


def test_a_sign_is_named_whichever_column_it_is_in():
    assert coded("Symptoms", "fever, no clots")["why"][0] == (
        "By rule: the cow is sick and a clinical case or sign is recorded."
    )


def test_what_could_be_a_sign_is_named_and_gives_no_code_i():
    found = coded("Temp", "38.5", "38.7", "385", "35.5")
    assert found["code"].tolist() == ["I", "I", "", ""]
    assert "“385” under “Temp”" in found["why"][2]
    # Codes I to III, or the grades of three cases.
    assert codes("Mastitis", "1", "2", "3") == ["", "", "III"]


def test_the_user_can_name_a_column_or_leave_a_sign_out():
    assert (
        codes("Poorly\tFever", "yes\tno", "no\tyes", columns={"sick_cow": "Poorly"}) == ["III"] * 2
    )
    assert codes("Sick\tFever\tNotes", "yes\tyes\tfever", columns={"sick_cow": None}) == ["I"]


def test_a_paddle_scale_that_could_start_at_1_is_asked_about():
    with pytest.raises(Question, match="What does 1 mean") as asked:
        codes("CMT", "1", "2", "5")
    assert (asked.value.setting, list(asked.value.options)) == ("paddle_scale", list(PaddleScale))
    assert codes("CMT", "1", "2", "5", paddle_scale=PaddleScale.FROM_ONE) == ["I", "II", "II"]
    assert codes("CMT", "1", "2", paddle_scale=PaddleScale.FROM_ZERO) == ["II", "II"]
    assert codes("CMT", "1", "neg") == codes("CMT", "1", "0") == codes("CMT", "1+", "-")
    assert codes("CMT", "2", "3") == ["II", "II"]
