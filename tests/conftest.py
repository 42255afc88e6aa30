import pytest
from playwright.sync_api import sync_playwright

from harness import chromium, firefox
from harness.server import Server
from mlr_core.scene.examples import example
from mlr_core.scene.state import Recipe


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="drive Firefox, not Chromium")


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser(pytestconfig):
    maker = firefox if pytestconfig.getoption("firefox") else chromium
    with sync_playwright() as playwright, maker.launch(playwright) as launched:
        yield launched


@pytest.fixture
def lecture():
    return example(Recipe())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With two workers, one has the browser and the other all else."""
    for item in items:
        if {"browser", "server"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("browser"))
