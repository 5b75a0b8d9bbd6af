PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint bench docs pictures firefox

run: .venv/.installed
	$(BIN)/woundbook demo

test: .venv/.installed-dev
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python -m bench

docs: .venv/.installed-dev
	$(BIN)/python -m tools.generate_docs

pictures: .venv/.installed-dev
	$(BIN)/python -m tools.take_pictures

firefox: .venv/.installed-dev
	$(BIN)/python -m tools.play_in_firefox

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@
