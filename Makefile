PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint

demo: $(VENV)/installed
	$(BIN)/sqlmine rules fixtures/corner_shop.csv --basket receipt --item product --min-support 5%

# `make test ALL=1` adds the slow tests, which need PostgreSQL's programs, Java 17 and Chromium.
test: $(VENV)/installed-test $(if $(ALL),$(VENV)/installed-postgres $(VENV)/installed-spark)
	$(BIN)/pytest $(if $(ALL),,-m "not slow")

lint: $(VENV)/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
