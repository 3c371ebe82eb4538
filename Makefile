# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
REPO ?= .
Q ?= how is the encoding of a file guessed

.PHONY: search test test-models lint format docs contract check constraints

# The query travels in the environment, so the shell never reads it as code.
search: export SYMSCOUT_MAKE_QUERY := $(value Q)
search: export SYMSCOUT_MAKE_REPO := $(value REPO)
search: .venv/ready
	@$(BIN)/symscout search --no-daemon --repo "$$SYMSCOUT_MAKE_REPO" -- "$$SYMSCOUT_MAKE_QUERY"

# The tests start many processes, which may be set not to keep their bytecode.
test: .venv/ready
	@$(BIN)/python -m compileall -q src
	$(BIN)/pytest -q -n auto --dist loadgroup

# Downloads and runs small real models. The first run also compiles llama.cpp.
test-models: .venv/models-ready
	$(BIN)/pytest -q tests/real_models

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/generate_docs.py --check

check: lint test

format: .venv/ready
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

docs: .venv/ready
	$(BIN)/python scripts/generate_docs.py

# Records additions to the public contract, and refuses what would break it.
contract: .venv/ready
	$(BIN)/python -m tests.compatibility.contract

# Without a build's tag, as in +cpu, a pin fits every build of that version.
constraints: .venv/models-ready
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch $@

.venv/models-ready: .venv/ready
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev-models]"
	@touch $@

unexport Q REPO
