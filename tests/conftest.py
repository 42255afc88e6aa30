import pytest
from playwright.sync_api import sync_playwright

from harness import chromium
from harness.server import Server
from mlr_core.scene.examples import example
from mlr_core.scene.state import Recipe


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, chromium.launch(playwright) as launched:
        yield launched


@pytest.fixture
def lecture():
    return example(Recipe())
