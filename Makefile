PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PYTEST = $(BIN)/pytest --numprocesses auto --dist loadgroup
QUICK = duckdb and not (slow or browser or drivers or long)
SERVERS = $(VENV)/installed-test $(VENV)/installed-servers

.PHONY: demo test test-rest test-long lint

demo: $(VENV)/installed
	$(BIN)/sqlmine rules fixtures/corner_shop.csv --basket receipt --item product --min-support 5%

test: $(VENV)/installed-test
	$(PYTEST) -m "$(QUICK)"

# What CI runs after `make test`, which there has no public data. docs/testing.md says what it needs.
test-rest: $(SERVERS)
	$(PYTEST) -m "(data or not ($(QUICK))) and not long"

test-long: $(SERVERS)
	$(PYTEST)

lint: $(VENV)/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-servers: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[postgres,spark,sqlite,mysql,delta,s3-test]"
	touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
