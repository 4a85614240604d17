PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
OLD_DUCKDB := .venv/old-duckdb
SQLFLUFF := .venv/sqlfluff
SUPERSET := .venv/superset
SPARK := .venv/spark
DEMO := jobmart-demo/demo.duckdb
PORT ?= 8088
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: demo test quick pytest lint lint-python lint-sql bench notebooks dashboards check-dashboards check-spark

# The tests start jobmart dozens of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

demo: $(INSTALLED)
	$(BIN)/jobmart demo

test:
	@$(MAKE) --no-print-directory --jobs 3 lint pytest

# It also runs `dbt build`, and with it every dbt unit and data test.
pytest: $(INSTALLED) $(OLD_DUCKDB)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

# The loaders and the helpers, with no dbt.
quick: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 -m "not exhaustive" tests/loaders tests/helpers

lint: lint-sql lint-python

lint-python: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-sql: $(SQLFLUFF)
	PYTHONPATH=$(SQLFLUFF) $(BIN)/python -S -m sqlfluff lint models tests/dbt

# JupyterLab would otherwise look online for news, updates and extensions.
notebooks: $(INSTALLED)
	$(PIP) --constraint constraints.txt --editable '.[notebooks]'
	@test -n "$(JOBMART_DB)" -o -f $(DEMO) || $(BIN)/jobmart demo
	$(BIN)/jupyter lab notebooks --LabApp.news_url=None --LabApp.extension_manager=readonly \
		--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate $(JUPYTER_FLAGS)

dashboards: $(INSTALLED) $(SUPERSET)/.installed
	@test -f $(DEMO) || $(BIN)/jobmart demo
	$(BIN)/jobmart publish jobmart-demo/published.duckdb --config jobmart-demo/jobmart.toml --db $(DEMO)
	$(BIN)/jobmart dashboards jobmart-demo/dashboards.zip --copy jobmart-demo/published.duckdb
	$(BIN)/python -m superset_demo $(SUPERSET) jobmart-demo/dashboards.zip --port $(PORT)

# In a fresh Superset, with Chromium from the PATH. It leaves a picture of each dashboard in jobmart-demo/.
check-dashboards: $(INSTALLED) $(SUPERSET)/.installed
	$(PIP) --constraint constraints.txt --editable '.[browser]'
	@test -f $(DEMO) || $(BIN)/jobmart demo
	$(BIN)/pytest tests/superset/check_dashboards.py

# On a Spark master with two workers, all on loopback. It needs Java 17.
check-spark: $(INSTALLED) $(SPARK)/.installed
	$(BIN)/pytest tests/spark/check_spark.py

bench: $(INSTALLED)
	$(PIP) --constraint constraints.txt --editable '.[peers]'
	$(BIN)/python -m benchmarks $(BENCH)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "jobmart needs Python 3.11 or later: set PYTHON")'
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --no-compile --constraint constraints.txt --editable '.[dev]'
	@# pip would compile on one core. Like pip, go on if a package ships a file that does not compile.
	@$(BIN)/python -m compileall -qq -j 0 .venv/lib || true
	touch $@

# The oldest DuckDB that must open a published file. Pinned constraints do not apply to it.
$(OLD_DUCKDB): | $(BIN)/pip
	$(PIP) --no-warn-conflicts --upgrade --target $@ 'duckdb==1.2.*'
	touch $@

# In a folder of its own, so that it can lint while pip keeps one core busy with the rest.
$(SQLFLUFF): constraints.txt | $(BIN)/pip
	$(PIP) --no-compile --no-warn-conflicts --upgrade --constraint constraints.txt --target $@ 'sqlfluff[rs]'
	touch $@

# Superset needs older versions of many packages than jobmart does.
$(SUPERSET)/.installed: superset_demo/requirements.txt superset_demo/constraints.txt | $(BIN)/pip
	$(PYTHON) -m venv $(SUPERSET)
	$(SUPERSET)/bin/pip install --quiet --disable-pip-version-check --requirement $< --constraint superset_demo/constraints.txt
	touch $@

$(SPARK)/.installed: tests/spark/requirements.txt constraints.txt | $(BIN)/pip
	$(PYTHON) -m venv $(SPARK)
	$(SPARK)/bin/pip install --quiet --disable-pip-version-check --requirement $< --constraint constraints.txt
	touch $@
