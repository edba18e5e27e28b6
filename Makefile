PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-all install install-dev test-tools lint lock reference translations

run: install
	$(BIN)/trustindex serve --port $(PORT)

test: test-tools
	$(PYTEST) -m quick $(ARGS)

test-all: test-tools
	$(PYTEST) -m "" $(ARGS)

install: .venv/.run-installed

install-dev: .venv/.dev-installed

test-tools: install-dev
	scripts/ensure-test-tools

lint: test-tools
	npm run --silent check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

reference: install-dev
	$(BIN)/python scripts/write_reference.py
	$(BIN)/python scripts/write_kinds.py

translations: install-dev
	$(BIN)/python scripts/update_translations.py

# The runtime lock is a subset of the development one.
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header pyproject.toml
lock:
	$(LOCK) --extra dev -o requirements/dev.txt
	$(LOCK) --no-annotate -c requirements/dev.txt -o requirements/run.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.%-installed: requirements/%.txt | $(BIN)/python
	$(PIP) --require-hashes -r $<
	$(PIP) --no-deps -e .
	touch $@
