# Every target sets up .venv by itself. It takes only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

# make demo, or make demo URL=https://example.org/docs/
# The URL reaches the command through the environment, so that neither make nor a shell reads it.
unexport URL
demo: export DEMO_URL := $(value URL)
demo: .venv/product
	@if [ -n "$$DEMO_URL" ]; then $(BIN)/hiersum run "$$DEMO_URL"; \
	else $(BIN)/python examples/demo.py; fi

test: .venv/tools
	@$(BIN)/python -m compileall -q hiersum crawler
	$(BIN)/pytest -n auto --maxprocesses 8 --dist loadfile

lint: .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry hiersum crawler

bench: .venv/tools
	$(BIN)/python benchmarks/run.py

.venv/product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[browser,cluster,mcp,models,notify,dev]'
	@touch $@ .venv/product

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	echo "hiersum needs Python 3.11 or later; name one, as in: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv
