"""What the manager takes away: the report and the forecast."""

import streamlit as st

from core.csv_export import to_csv
from core.herd.review import COLUMNS, Review
from core.report.pdf import pdf_report
from core.report.workbook import excel_report

from ..downloads import download
from .settings import current_settings


def show_downloads(review: Review) -> None:
    settings, date = current_settings(), f"{review.date:%Y-%m-%d}"
    with st.container(horizontal=True):
        download("Report (PDF)", lambda: pdf_report([review], settings), f"udder-health-{date}.pdf")
        download(
            "Report (Excel)", lambda: excel_report([review], settings), f"udder-health-{date}.xlsx"
        )
        download("Forecast (CSV)", lambda: to_csv(review.cows[COLUMNS]), f"scc-forecast-{date}.csv")
