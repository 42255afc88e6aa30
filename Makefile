# Each target installs what it needs into .venv.
#   make run ARGS="--server.port 8600"    options for Streamlit (for pytest, with make test)
#   make run PYTHON=python3.12            the Python that .venv is made from

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-firefox lint bench

run: .venv/installed-run
	$(BIN)/softmax-lab $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

test-firefox: .venv/installed-test .venv/playwright-for-firefox
	PYTHONPATH=.venv/playwright-for-firefox \
		$(BIN)/pytest --firefox -m "not chromium and not nginx" tests/browser $(ARGS)

lint: .venv/installed-test .venv/installed-lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	npx eslint
	npx prettier --check "mlr_ui/**/*.{js,css}"
	$(BIN)/mypy
	npx tsc

bench: .venv/installed-test
	$(BIN)/python -m benchmarks.fitting
	$(BIN)/python -m benchmarks.families
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.charts
	$(BIN)/python -m benchmarks.start
	$(BIN)/python -m benchmarks.load

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed-run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[$*]"
	touch $@

# Playwright 1.66 opens each window with a command that Firefox ESR 153 does not know.
.venv/playwright-for-firefox: | $(BIN)/pip
	$(BIN)/pip install --target $@ playwright==1.63.0

node_modules/.package-lock.json: package-lock.json
	npm ci
