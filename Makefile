# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
REPO ?= .
Q ?= how is the encoding of a file guessed

.PHONY: search test test-slow test-compiled test-teams test-windows test-clients coverage test-models lint format docs contract check constraints

# The query travels in the environment, so the shell never reads it as code.
search: export SYMSCOUT_MAKE_QUERY := $(value Q)
search: export SYMSCOUT_MAKE_REPO := $(value REPO)
search: .venv/ready
	@$(BIN)/symscout search --no-daemon --repo "$$SYMSCOUT_MAKE_REPO" -- "$$SYMSCOUT_MAKE_QUERY"

# tests/conftest.py puts the longest groups first.
PYTEST := pytest -q -n auto --dist loadgroup --no-loadscope-reorder

# The tests start many processes, which would each compile the source if no bytecode were kept.
test test-slow test-compiled test-teams test-clients coverage: export PYTHONDONTWRITEBYTECODE :=

test: .venv/ready
	$(BIN)/$(PYTEST) -m "not slow"

# A real browser, real shells, killed daemons and workers, failing stores, fuzzing and very large inputs.
test-slow: .venv/ready
	$(BIN)/$(PYTEST) -m slow

# The tests of the modules that a wheel compiles, run against a compiled copy of the package.
COMPILED := $(CURDIR)/.venv/compiled
test-compiled: TESTS ?= tests/core tests/languages tests/indexer
test-compiled: .venv/ready
	$(BIN)/python scripts/compile.py -O0 "$(COMPILED)"
	PYTHONPATH="$(COMPILED)" $(BIN)/$(PYTEST) -m "not slow" $(TESTS)

# Shared indexes on a real S3-compatible server, and a real Ray cluster. The first run installs both.
test-teams: TESTS ?= tests/teams
test-teams: .venv/teams-ready
	scripts/loopback_only.sh $(BIN)/pytest -q $(TESTS)

# The same tests with Python and git for Windows, under Wine. The first run installs all three.
test-windows:
	scripts/wine.sh -m $(PYTEST) -m "not slow" $(TESTS)

# Claude Code, Codex, Gemini CLI and OpenCode, on Linux. The namespaces leave them only loopback,
# and end whatever they start.
CLIENTS := $(CURDIR)/.venv/clients
test-clients: .venv/ready .venv/clients-ready
	CLIENT_PACKAGES="$(CLIENTS)/node_modules" \
	unshare --map-root-user --net --pid --fork --kill-child --mount-proc \
	sh -c 'ip link set lo up && $(BIN)/pytest -v tests/real_clients'

# The lines that `make test` and `make test-slow` run, in their subprocesses too. htmlcov/ shows each file.
coverage: .venv/ready
	$(BIN)/coverage erase
	$(BIN)/coverage run -m $(PYTEST)
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage html --quiet
	$(BIN)/coverage report

# Downloads and runs small real models. The first run also compiles llama.cpp.
test-models: .venv/models-ready
	$(BIN)/pytest -q tests/real_models

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/generate_docs.py --check

check: lint test test-slow test-compiled

format: .venv/ready
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

docs: .venv/ready
	$(BIN)/python scripts/generate_docs.py

# Records additions to the public contract, and refuses what would break it.
contract: .venv/ready
	$(BIN)/python -m tests.compatibility.contract

# Without a build's tag, as in +cpu, a pin fits every build of that version.
# Four pins leave out macOS, which may need older releases.
constraints: .venv/models-ready .venv/teams-ready
	$(BIN)/pip freeze --exclude-editable | sed -E -e 's/\+.*//' \
		-e 's/^(cryptography|google-re2|lancedb|onnxruntime)==.*/&; sys_platform != "darwin"/' > constraints.txt

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch $@

.venv/models-ready: .venv/ready
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev-models]"
	@touch $@

.venv/teams-ready: .venv/ready scripts/install_seaweedfs.py
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev-teams]"
	command -v weed >/dev/null || $(BIN)/python scripts/install_seaweedfs.py .venv/seaweedfs
	@touch $@

.venv/clients-ready: tests/real_clients/package.json | .venv/ready
	mkdir -p "$(CLIENTS)"
	cp $< "$(CLIENTS)"
	npm install --prefix "$(CLIENTS)" --ignore-scripts --no-audit --no-fund
	@touch $@

unexport Q REPO
