import pytest
from playwright.sync_api import expect

from harness.lab import Lab

expect.set_options(timeout=15_000)


@pytest.fixture
def open_lab(browser, server):
    """Open first visits, and fail if one of them or the server throws."""
    labs, logged = [], len(server.log())

    def open_lab(url=server.url, **options):
        labs.append(Lab.open(browser, url, **options))
        return labs[-1]

    yield open_lab
    for lab in labs:
        lab.page.context.close()
        assert lab.errors == []
    assert "Traceback" not in server.log()[logged:]


@pytest.fixture
def lab(open_lab):
    return open_lab()
