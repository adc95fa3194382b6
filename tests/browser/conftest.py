import datetime
import re
from typing import NamedTuple

import pytest

from core.farm.store import FarmStore
from core.records.sheets.containers import File
from tests import dashboard
from tests.dashboard import sees

TESTED = datetime.date.today() - datetime.timedelta(days=5)
TESTS = f"cow,test_date,milk (kg),scc\n1,{TESTED},30,900\n2,{TESTED},25,220\n3,{TESTED},20,60"


@pytest.fixture(scope="module")
def chromium():
    if not dashboard.CHROMIUM:
        pytest.skip("Chromium is not installed")
    with dashboard.chromium() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()


class Served(NamedTuple):
    address: str
    store: FarmStore

    @property
    def link(self):
        return f"{self.address}/?key={self.store.key()}"

    def open(self, context, link=None):
        page = context.new_page()
        page.goto(link or self.link)
        sees(page, "Chance of red")
        return page

    def logged(self, *columns):
        return self.store.farm().events[list(columns)].astype(str).fillna("").to_numpy().tolist()


@pytest.fixture(scope="module")
def server_of_a_farm(tmp_path_factory):
    """A session that has lost its browser ends after a second, and not after twenty."""
    path = tmp_path_factory.mktemp("served") / "farm"
    with dashboard.farm_server(path, "--server.disconnectedSessionTTL", "1") as (link, _):
        yield Served(re.sub(r"/\?.*", "", link), FarmStore.at(path))


@pytest.fixture
def served(browser, server_of_a_farm):
    """With three cows that were tested five days ago."""
    server_of_a_farm.store.delete_everything()
    server_of_a_farm.store.add([File("tests.csv", TESTS.encode())])
    return server_of_a_farm
