PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
OLD_DUCKDB := .venv/old-duckdb

.PHONY: demo test quick lint lint-python lint-sql bench notebooks

# The tests start jobmart dozens of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

demo: $(INSTALLED)
	$(BIN)/jobmart demo

# pytest also runs `dbt build`, and with it every dbt unit and data test.
test: $(INSTALLED)
	@$(MAKE) --no-print-directory --jobs 3 lint $(OLD_DUCKDB)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

# The loaders and the helpers, with no dbt.
quick: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 -m "not exhaustive" tests/loaders tests/helpers

lint: lint-sql lint-python

lint-python: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-sql: $(INSTALLED)
	$(BIN)/sqlfluff lint --processes 2 models tests/dbt

# JupyterLab would otherwise look online for news, updates and extensions.
notebooks: $(INSTALLED)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[notebooks]'
	@test -n "$(JOBMART_DB)" -o -f jobmart-demo/demo.duckdb || $(BIN)/jobmart demo
	$(BIN)/jupyter lab notebooks --LabApp.news_url=None --LabApp.extension_manager=readonly \
		--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate $(JUPYTER_FLAGS)

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(BENCH)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "jobmart needs Python 3.11 or later: set PYTHON")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt --editable '.[dev]'
	@# pip would compile on one core. Like pip, go on if a package ships a file that does not compile.
	@$(BIN)/python -m compileall -qq -j 0 .venv/lib || true
	touch $@

# The oldest DuckDB that must open a published file. Pinned constraints do not apply to it.
$(OLD_DUCKDB): $(INSTALLED)
	$(BIN)/pip install --quiet --disable-pip-version-check --no-warn-conflicts --upgrade --target $@ 'duckdb==1.2.*'
	touch $@
