"""From bytes to sheets."""

import datetime
import io
import json

import pytest
import xlsxwriter

from core.errors import InputError
from core.records.limits import Allowance, Limits
from core.records.sheets.containers import File, sheets_in
from core.records.sheets.delimited import ENCODINGS_OFFERED
from tests.files import ods, xlsx, zipped


def sheets(content, encoding=None, **limits):
    data = content if isinstance(content, bytes) else content.encode()
    return list(sheets_in(File("f", data), Allowance(Limits(**limits)), encoding))


def lines(sheet):
    return list(map("|".join, sheet.rows(range(len(sheet)))))


def only(content, **options):
    (sheet,) = sheets(content, **options)
    return lines(sheet)


def workbook(fill):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        fill(book, book.add_worksheet("A"))
    return out.getvalue()


def excel_xml(*worksheets, prologue=""):
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    inside = "".join(f'<Worksheet ss:Name="S{n}">{w}</Worksheet>' for n, w in enumerate(worksheets))
    book = f'<Workbook xmlns="{space}" xmlns:ss="{space}">{inside}</Workbook>'
    return f'<?xml version="1.0"?>{prologue}{book}'


def cell(value, kind="String", attributes=""):
    return f'<Cell {attributes}><Data ss:Type="{kind}">{value}</Data></Cell>'


def result(cow="7", **more):
    return {
        "resourceType": "icarTestDayResultEventResource",
        "animal": {"scheme": "x", "id": cow},
        "eventDateTime": "2025-03-14T06:00:00Z",
        "milkCharacteristics": [{"characteristic": "SCC", "value": "38"}],
    } | more


def test_html_spans_entities_and_line_breaks():
    page = """<html><style>td {color: red}</style><TABLE>
    <tr><td colspan=3 rowspan=2>Smith &amp; Sons</tr><tr></tr>
    <tr><th rowspan="2">Cow</th><th colspan="2">Test<br>day</th></tr>
    <tr><th>Milk</th><th>SCC</th></tr>
    <tr><td rowspan=2><b>0</b>07&nbsp;</td><td>24.7<script>x()</script></td><td>&lt;5</td></tr>
    <tr><td></td><td>350</td></tr></TABLE>"""
    assert only(page) == [
        "Smith & Sons||",
        "||",
        "Cow|Test day|",
        "|Milk|SCC",
        "007|24.7|<5",
        "007||350",
    ]


def test_html_cells_and_rows_need_not_be_closed():
    rows = "".join(f"<tr><td><font size=2>{cow}<td><b>50" for cow in range(3000))
    assert only(f"<table><tr><td>Cow<td>SCC{rows}")[1:] == [f"{cow}|50" for cow in range(3000)]


def test_text_may_come_before_a_table_but_a_web_archive_is_refused():
    table = "<table>\n<tr><td>1<td>50</table>"
    assert only(f"Herd report{table}") == ["1|50"]
    with pytest.raises(InputError, match="web archive"):
        sheets(f"MIME-Version: 1.0\n\n{table}")


@pytest.mark.parametrize("content", ["", " \n", "\ufeff"])
def test_a_blank_file_is_an_empty_sheet(content):
    assert only(content) == []


def test_a_rowspan_ends_with_its_group_of_rows():
    page = """<table><tbody><tr><td rowspan=0>A<td>1<tr><td>2</tbody>
    <tbody><tr><td><td>3</tbody></table>"""
    assert only(page) == ["A|1", "A|2", "|3"]


def test_html_data_is_found_inside_layout_tables_and_across_pages():
    page = """<table><tr><td>Menu<td>
    <table><tr><td>Cow<td>SCC<tr><td>1<td><table><tr><td>50</table></table>
    <table><tr><td>2<td>60</table>
    <table><tr><td>SCC<td>Cow<tr><td>70<td>3</table>
    <td>Help</table>"""
    assert {sheet.name: lines(sheet) for sheet in sheets(page)} == {
        "f [table 1]": ["Cow|SCC", "1|50", "2|60"],
        "f [table 2]": ["SCC|Cow", "70|3"],
        "f [table 3]": ["Menu||Help"],
    }


@pytest.mark.parametrize(
    ("declared", "codec", "cow"),
    [
        ("windows-1251", "cp1251", "Зорька"),
        ("iso-8859-2", "iso8859_2", "Łaciata"),
        ("iso-8859-1", "cp1252", "Cœur"),
        ("utf-16", "utf_8", "Bärbel"),
    ],
)
def test_markup_is_read_in_the_encoding_that_it_declares(declared, codec, cow):
    page = f'<meta content="text/html; charset={declared}"><table><tr><td>{cow}<td>5</table>'
    book = excel_xml(f"<Row>{cell(cow)}{cell(5)}</Row>").replace("?>", f' encoding="{declared}"?>')
    for text in (page, book):
        (sheet,) = sheets(text.encode(codec))
        assert (lines(sheet), sheet.encoding) == ([f"{cow}|5"], codec)


@pytest.mark.parametrize("text", ["<cow>,scc\n1,<5", "[Report],scc\n1,5", "cow,scc\n<table>,5"])
def test_a_csv_with_brackets_is_still_a_csv(text):
    assert only(text) == text.replace(",", "|").splitlines()


def test_excel_xml_places_and_types_its_cells():
    remark = "<Comment><Data>Lame</Data></Comment></Cell>"
    rows = f"""<Table><Row>{cell("Herd", attributes='ss:MergeAcross="1"')}{cell("SCC")}</Row>
    <Row ss:Index="3">{cell("007", "Number", 'ss:MergeDown="1"')}
    {cell("2025-03-14T00:00:00.000", "DateTime")}
    {cell(1.234, "Number").replace("</Cell>", remark)}</Row>
    <Row>{cell("2025-03-14T06:30:00.000", "DateTime", 'ss:Index="2"')}{cell("#REF!", "Error")}</Row>
    <Row>{cell(982000123456789012, "Number")}{cell("<B>a</B> &amp; b")}</Row></Table>"""
    assert only(excel_xml(rows)) == [
        "Herd||SCC",
        "||",
        "007|2025-03-14|1.234000",
        "007|2025-03-14 06:30:00|#REF!",
        "9.82000E+17|a & b|",
    ]


def test_excel_xml_with_entities_or_cut_short_is_refused():
    rows = f"<Row>{cell('&a;')}</Row>"
    with pytest.raises(InputError, match="not as Excel writes it"):
        sheets(excel_xml(rows, prologue='<!DOCTYPE Workbook [<!ENTITY a "b">]>'))
    with pytest.raises(InputError, match="cut short"):
        sheets(excel_xml(f"<Row>{cell(1)}</Row>")[:-15])


def test_hidden_sheets_are_named_but_not_read():
    def fill(book, sheet):
        sheet.write(0, 0, "shown")
        for hide in ("hide", "very_hidden"):
            draft = book.add_worksheet()
            draft.write_column(0, 0, range(50))
            getattr(draft, hide)()

    row = f"<Row>{cell('shown')}</Row>"
    options = "<WorksheetOptions><Visible>Sheet{}</Visible></WorksheetOptions>"
    drafts = [row * 50 + options.format(state) for state in ("Hidden", "VeryHidden")]
    for content in (workbook(fill), excel_xml(row + options.format("Visible"), *drafts)):
        found = [(sheet.hidden, lines(sheet)) for sheet in sheets(content, rows=10)]
        assert found == [(False, ["shown"]), (True, []), (True, [])]


def test_merged_cells_fill_records_but_not_titles_or_headers():
    def fill(_, sheet):
        sheet.merge_range("A1:B2", "March")
        sheet.write("C1", 2025)
        sheet.merge_range("A3:A4", "Cow")
        sheet.merge_range("B3:C3", "SCC")
        sheet.write_row("B4", ["Previous", "Today"])
        sheet.merge_range("A5:A6", "UK1")
        sheet.write_row("B5", [50, 60])
        sheet.write_row("B6", [70, 80])
        sheet.write_row("B7", [90, 99])

    assert only(workbook(fill)) == [
        "March||2025",
        "||",
        "Cow|SCC|",
        "|Previous|Today",
        "UK1|50|60",
        "UK1|70|80",
        "|90|99",
    ]


def test_merged_cells_fill_in_an_ods():
    number = '<table:table-cell office:value-type="float" office:value="{}" {}/>'.format
    first = number(7, 'table:number-rows-spanned="2"') + number(50, "")
    second = "<table:covered-table-cell/>" + number(60, "")
    rows = "".join(f"<table:table-row>{row}</table:table-row>" for row in (first, second))
    assert only(ods(rows)) == ["7|50", "7|60"]


def test_workbook_errors_times_and_long_numbers():
    def fill(book, sheet):
        dated = book.add_format({"num_format": "dd/mm/yy hh:mm"})
        sheet.write_formula(0, 0, "=X", None, "#REF!")
        sheet.write_formula(0, 1, "=1/0", None, "#DIV/0!")
        sheet.write(1, 0, datetime.datetime(2025, 3, 14), dated)
        sheet.write(1, 1, datetime.datetime(2025, 3, 14, 6, 29, 59, 990_000), dated)
        sheet.write_row(2, 0, [982000123456789, 9820001234567890])

    assert only(workbook(fill)) == [
        "#REF!|#DIV/0!",
        "2025-03-14|2025-03-14 06:30:00",
        "982000123456789|9.82000E+15",
    ]


@pytest.mark.parametrize(
    "content",
    [
        xlsx(A=[["cow;milk;scc"], ["007;24,7;50"], ["8;30;60"]]),
        xlsx(A=[["cow,milk,scc"], ['007,"24,7",50'], ["8,30,60"]]),
        '"cow,milk,scc"\r\n"007,""24,7"",50"\r\n"8,30,60"\r\n',
        '"cow;milk;scc",,\n"007;24,7;50",,\n"8;30;60",,\n',
    ],
    ids=["semicolons", "commas", "quoted", "padded"],
)
def test_rows_packed_into_one_cell_are_split_again(content):
    (sheet,) = sheets(content, rows=2)
    assert lines(sheet) == ["cow|milk|scc", "007|24,7|50", "8|30|60"]
    assert "split into columns again" in sheet.notes[0]


def test_a_sheet_of_remarks_is_not_split():
    remarks = ["Dear farmer,", "Your results follow.", "Fat, protein, and cells rose."]
    assert only(xlsx(A=[[line] for line in remarks])) == remarks


def test_icar_results_become_ordinary_columns():
    values = {"SCC": "1.250", "FAT": "4.1", "PROTEIN": "3", "LAC": "5", "UREA": "250", "BHB": "1"}
    full = result(
        "007",
        location={"scheme": "x", "id": "Hill"},
        milkWeight24Hours={"unitCode": "KGM", "value": 24},
        milkCharacteristics=[{"characteristic": c, "value": v} for c, v in values.items()],
    )
    for document in ({"view": {"totalItems": 1}, "member": [full]}, [full], full):
        assert only(json.dumps(document)) == [
            "Herd|Cow|Test date|Milk (kg)|SCC (x1000)|Fat (%)|Protein (%)|Lactose (%)|Urea (mg/L)",
            "Hill|007|2025-03-14|24|1.250000|4.100000|3|5|250",
        ]


def test_icar_units_are_converted_or_left_unreadable():
    measured = [("SCC", "38000", "cells/mL"), ("FAT", "4", "ZZ"), ("UREA", "4", "M33")]
    listed = [{"characteristic": c, "value": v, "unit": unit} for c, v, unit in measured]
    pounds = {"unitCode": "LBR", "value": 100}
    (sheet,) = sheets(json.dumps([result(milkCharacteristics=listed, milkWeight24Hours=pounds)]))
    assert lines(sheet)[1] == "7|2025-03-14|45.359237|38|4 (ZZ)|240"
    assert "Values in M33 were converted for Urea (mg/L)." in sheet.notes


def test_icar_visits_keep_their_time_and_stay_apart_from_test_days():
    visit = result(
        resourceType="http://data.adewg.icar.org/core/MilkingVisitEvent",
        milkingStartingDateTime="2025-03-13T17:30:00.000Z",
        milkingMilkWeight={"unitCode": "KGM", "value": 12},
    )
    local = visit | {"milkingShiftLocalStartDate": "2025-03-14"}
    del local["resourceType"]
    days, visits = sheets("\n".join(map(json.dumps, [visit, local, result()])))
    assert lines(days) == ["Cow|Test date|SCC (x1000)", "7|2025-03-14|38"]
    assert lines(visits) == [
        "Cow|Test date|Milking|Milk (kg)|SCC (x1000)",
        "7|2025-03-13 17:30:00|17:30:00|12|38",
        "7|2025-03-14 17:30:00|17:30:00|12|38",
    ]


def test_icar_deleted_replaced_and_other_records_are_left_out_with_a_note():
    def version(day, **more):
        return {"source": "lab", "sourceId": "1", "modified": f"2025-03-{day}T00:00:00Z"} | more

    members = [
        result("1", meta=version(16, isDeleted=True)),
        result("1", meta=version(15)),
        result("2", meta=version(15, isDeleted=False)),
        result("3", resourceType="icarWeightEventResource"),
        {"resourceType": "icarDeviceResource"},
    ]
    (sheet,) = sheets(json.dumps({"member": members}))
    assert lines(sheet)[1:] == ["2|2025-03-14|38"]
    assert sheet.notes == (
        "Left out 1 ICAR record: deleted at the source.",
        "Left out 1 ICAR record: replaced by a later version.",
        "Left out 2 ICAR records: neither test-day results nor milking visits.",
    )


NO_TABLES = {
    "a.json": '{"version": 1}',
    "b.html": "<html><p>Please log in</p></html>",
    "c.xml": '<?xml version="1.0"?><manifest/>',
}


@pytest.mark.parametrize("name", NO_TABLES)
def test_a_document_without_a_table_is_refused_alone_but_not_in_a_zip(name):
    with pytest.raises(InputError, match=r"no ICAR|no table|not a spreadsheet"):
        sheets(NO_TABLES[name])
    archive = zipped({name: NO_TABLES[name], "z.htm": "<table><tr><td>1<td>50</table>"})
    assert [lines(sheet) for sheet in sheets(archive)] == [[], ["1|50"]]


def test_cut_icar_results_fail_even_in_a_zip():
    with pytest.raises(InputError, match="cut short"):
        sheets(zipped({"a.json": json.dumps([result(), result()])[:-9]}))


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("<table>" + "<tr><td>1<td>2" * 12, "10 rows"),
        ("<table><tr><td>Cow<td>SCC</table>" * 12, "10 rows"),
        ("<table><tr><td colspan=999><td colspan=999><td>1", "1,000 columns"),
        (excel_xml(f'<Row ss:Index="999999999">{cell(1)}</Row>'), "10 rows"),
        (excel_xml("<Row>" + cell(1, attributes='ss:Index="999999999"') + "</Row>"), "columns"),
        (json.dumps([result()] * 11)[:-1], "10 rows"),
        (xlsx(A=[["a;" * 1001]] * 2), "1,000 columns"),
    ],
    ids=["rows", "tables", "colspan", "row index", "cell index", "unparsed json", "packed"],
)
def test_every_format_keeps_to_the_limits(content, limit):
    with pytest.raises(InputError, match=limit):
        sheets(content, rows=10)


def test_a_chosen_encoding_is_used_and_recorded():
    text = "cow,scc\nЗорька,50"
    (sheet,) = sheets(text.encode("cp1251"), "Windows-1251")
    assert (lines(sheet)[1], sheet.encoding) == ("Зорька|50", "cp1251")
    assert only(text.encode("utf-8-sig"), encoding="cp1251") == ["cow|scc", "Зорька|50"]
    for codec in ENCODINGS_OFFERED:
        assert sheets("cow,scc".encode(codec), codec)[0].encoding == codec


def test_an_encoding_can_be_chosen_for_each_sheet():
    page = "<table><tr><td>Зорька<td>a</table><table><tr><td>b</table>"
    archive = zipped({"a.csv": "Bärbel,5", "b.csv": "Зорька,5".encode("cp1251")})
    found = sheets(archive, {"f/b.csv": "cp1251"}.get)
    assert [(s.encoding, s.columns[0][0]) for s in found] == [
        ("utf_8", "Bärbel"),
        ("cp1251", "Зорька"),
    ]
    assert sheets(page.encode("cp1251"), {"f [table 1]": "cp1251"}.get)[0].columns[0][0] == "Зорька"


@pytest.mark.parametrize(
    ("written", "chosen", "message"),
    [
        ("cp1251", "klingon", "is not an encoding"),
        ("cp1251", "zip", "is not an encoding"),
        ("cp1251", "utf-8", "not written in utf-8"),
        ("utf-16", "cp1251", "not written in cp1251"),
    ],
)
def test_an_unknown_or_unfitting_encoding_is_refused(written, chosen, message):
    with pytest.raises(InputError, match=message):
        sheets("cow,scc\nЗорька,50".encode(written), chosen)
