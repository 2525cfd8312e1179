PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test quick lint docs

demo: .venv/.run
	$(BIN)/judge demo

test: .venv/.dev
	PYTHONHASHSEED=0 $(BIN)/pytest -q -n auto

quick: .venv/.dev
	PYTHONHASHSEED=0 $(BIN)/pytest -q -n auto -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.run
	$(BIN)/python -c 'from judge.host import commands; from judge.host.letters import help; print(help.reference(), end="")' > docs/commands.md
	$(BIN)/python -m tools.write_primers

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/.run
