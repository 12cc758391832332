# Each target sets up all that it needs. Pass flags with ARGS: make run ARGS="--port 8080"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
COMPILE := $(BIN)/python -m compileall -q config games questions sessions

.PHONY: run demo test test-server bench check browser

run: .venv/.app
	@$(BIN)/circledeck $(ARGS)

demo: .venv/.app
	@$(BIN)/circledeck demo $(ARGS)

test: check browser
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

# The suite again on a PostgreSQL of its own, with the tests that need Redis, nginx or a build.
test-server: .venv/.tools browser
	CIRCLEDECK_KILLS=20 $(BIN)/python -m tests.services $(BIN)/pytest -n 3 --dist worksteal -m "" $(ARGS)

bench: .venv/.tools browser
	@$(BIN)/python -m tests.benchmarks.bench $(ARGS)

check: .venv/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates --check --quiet
	$(BIN)/djlint templates --check --quiet --extension jinja --profile jinja
	CIRCLEDECK_DATA=.venv/scratch $(BIN)/mypy
	$(BIN)/lint-imports
	CIRCLEDECK_DATA=.venv/scratch $(BIN)/python manage.py makemigrations --check --dry-run

browser: .venv/.tools
	@command -v chromium-headless-shell >/dev/null \
		|| command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
		|| $(BIN)/playwright install chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Circledeck needs Python 3.11 or newer; see docs/install.md.")'
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Circledeck into .venv. This takes a minute, the first time only."
	@$(INSTALL) --editable .
	@$(COMPILE)
	@touch $@

.venv/.tools: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Circledeck and its test tools into .venv."
	@$(INSTALL) --editable ".[dev,server]"
	@$(COMPILE)
	@touch $@ .venv/.app
