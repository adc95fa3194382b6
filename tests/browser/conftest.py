import pytest

from tests import dashboard


@pytest.fixture(scope="module")
def chromium():
    with dashboard.chromium() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()
