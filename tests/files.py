"""Small files made on the spot."""

import io
import textwrap
import zipfile
from dataclasses import replace

import xlsxwriter

from core import Farm
from core.events.log import log_of
from core.farm.adding import read_beside
from core.records.choices import Choices
from core.records.opening import Answers, open_files
from core.records.sheets.containers import File


def upload(*contents, limits=None, **choices):
    files = [
        File(f"file{n}", c if isinstance(c, bytes) else textwrap.dedent(c).lstrip("\n").encode())
        for n, c in enumerate(contents, 1)
    ]
    return open_files(files, Answers(for_all=Choices(**choices)), limits)


def read(*contents, **options):
    files = upload(*contents, **options)
    records = read_beside(Farm(), files, saving=False, milk_matters=False).records
    return replace(records, events=log_of(records.events).events)


def column(name, *contents, **options):
    values = read(*contents, **options).table[name]
    values = values.dt.strftime("%Y-%m-%d") if name.endswith("date") else values
    return values.astype(object).where(values.notna(), None).tolist()


def xlsx(**sheets):
    out = io.BytesIO()
    options = {"default_date_format": "dd/mm/yy", "strings_to_formulas": False}
    with xlsxwriter.Workbook(out, options) as workbook:
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(rows_xml):
    table = f'<table:table table:name="A">{rows_xml}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )
