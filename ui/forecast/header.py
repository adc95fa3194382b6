"""The first page's header: the herd, and the buttons for files, settings and the report."""

import re

import streamlit as st

from core.csv_export import to_csv
from core.herd.review import COLUMNS
from core.report.event_words import day_in_words
from core.report.month import Month
from core.report.workbook import excel_report

from ..server.memory import room_for_herd
from ..state.clock import today
from ..widgets.downloads import download
from ..widgets.text import inert

# Lists are made as of the herd's records, and the page says so from this age on.
OLD_DAYS = 60


def herd_title(herd: str) -> str:
    return f"Herd {herd}" if herd.isdecimal() else inert(herd) or "Your herd"


def dates_in_words(month: Month) -> str:
    tested = f"Test of {day_in_words(month.review.date)}"
    is_old = (today() - month.review.date).days > OLD_DAYS and not month.is_simulated
    return f"{tested}, **some time ago**" if is_old else tested


def report_button(month: Month) -> None:
    with st.popover("Report", icon=":material/print:", key="report"):
        download("Report (PDF)", lambda: _pdf(month), _file_name("udder-health", month, "pdf"))
        download(
            "Report (Excel)",
            lambda: _workbook(month),
            _file_name("udder-health", month, "xlsx"),
        )
        download(
            "Forecast (CSV)",
            lambda: to_csv(month.review.cows[COLUMNS]),
            _file_name("scc-forecast", month, "csv"),
        )


def _pdf(month: Month) -> bytes:
    from core.report.pdf import pdf_report  # Only when asked for: Typst is large.

    with room_for_herd(month.review.outlook.table):
        return pdf_report([month])


def _workbook(month: Month) -> bytes:
    with room_for_herd(month.review.outlook.table):
        return excel_report([month])


def _file_name(kind: str, month: Month, suffix: str) -> str:
    herd = re.sub(r'[\s\x00-\x1f<>:"/\\|?*.]+', "-", month.review.herd)[:60].strip("-")
    parts = [kind, herd, "simulated" if month.is_simulated else "", f"{month.review.date:%Y-%m-%d}"]
    return f"{'-'.join(filter(None, parts))}.{suffix}"
