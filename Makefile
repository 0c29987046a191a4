PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint benchmarks

run: .venv/.runtime
	$(BIN)/python app.py $(ARGS)

test: .venv/.development
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: .venv/.development
	# Without their dependencies: CorALS asks for an old NumPy, and runs well on ours.
	$(BIN)/python -m pip install --quiet --no-deps corals==0.1.7 "pyagrum>=3.3"
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.runtime: requirements.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
