"""The farm in a real browser: reloads, restarts and reports."""

from python_calamine import CalamineWorkbook

from tests import dashboard
from tests.dashboard import downloaded, follow, open_records, report, sees, upload


def month(number):
    rows = f"1,2024-0{number}-15,20,900\n2,2024-0{number}-15,20,50"
    return {"export.csv": f"cow,test_date,milk,scc\n{rows}".encode()}


def open_tab(page, name, text):
    page.get_by_role("tab", name=name).click()
    sees(page, text)


def test_the_farm_outlasts_a_reload_a_page_switch_and_a_restart(browser, tmp_path):
    page, stranger, port = browser.new_page(), browser.new_page(), dashboard.free_port()
    with dashboard.farm_server(tmp_path / "farm", port=port) as (link, _):
        page.goto(link)
        sees(page, "Simulated, not saved")
        upload(page, month(1))
        sees(page, "Test of 15 Jan 2024")
        sees(page, "Saved on this computer")
        assert "key" not in page.url
        page.reload()
        sees(page, "Test of 15 Jan 2024")
        follow(page, "Mastitis code")
        sees(page, "Enter her SCC")
        follow(page, "SCC forecast")
        sees(page, "Test of 15 Jan 2024")
        upload(page, month(2))
        sees(page, "Test of 15 Feb 2024")

        stranger.goto(page.url)
        sees(stranger, "simulated example herd")
        upload(stranger, month(7))
        sees(stranger, "Test of 15 Jul 2024")
        sees(stranger, "Not saved")
        stranger.reload()
        sees(stranger, "Test of 15 Jul 2024")
    with dashboard.farm_server(tmp_path / "farm", port=port):
        page.reload()
        sees(page, "Test of 15 Feb 2024")
        open_records(page, "Your farm")
        sees(page, "2 cows, 2 tests")
        stranger.reload()
        sees(stranger, "Your earlier visit has expired")
        upload(stranger, {"backup.herdlens": downloaded(page, "Backup")})
        sees(stranger, "Test of 15 Feb 2024")


def test_an_open_page_follows_a_command_and_a_report_follows_the_keyboard(
    browser, herdlens, tmp_path
):
    (file := tmp_path / "a.csv").write_bytes(month(1)["export.csv"])
    with dashboard.farm_server(tmp_path / "farm") as (link, _):
        page = browser.new_page()
        page.goto(link)
        sees(page, "simulated example herd")
        herdlens("add", file, "--farm", tmp_path / "farm")
        sees(page, "Test of 15 Jan 2024")
        open_tab(page, "Tank OK?", "your limit of 400,000")
        for limit in ("250", "310"):
            page.get_by_role("button", name="Add your buyer's prices").click()
            page.get_by_label("The tank's limit or bonus line").fill(limit)
            page.get_by_role("button", name="Save", exact=True).click()
            sees(page, f"your limit of {limit},000")
            (file := tmp_path / f"{limit}.xlsx").write_bytes(report(page, "Report (Excel)"))
            summary = (
                CalamineWorkbook.from_path(file)
                .get_sheet_by_name("Summary", load_merged_cells=False)
                .to_python()
            )
            assert f"your limit of {limit},000" in str(summary)
