PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run format lint test

install: .venv/installed

.venv/installed: requirements.txt constraints.txt pyproject.toml
	$(PYTHON) -I core/platforms.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt -e ".[dev]"
	touch $@

run: install
	$(BIN)/herdlens

format: install
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One thread for each worker: the numerical libraries would otherwise fight over the cores.
test: lint
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist worksteal
