PYTHON ?= python3

.PHONY: example test endurance lint bench

example: .venv/.has-judge
	.venv/bin/judge submit edit_distance solutions/edit_distance/table.py

test: .venv/.has-test
	.venv/bin/pytest -n auto --dist worksteal

endurance: .venv/.has-test
	.venv/bin/pytest -n auto --dist worksteal --long tests/engine/test_endurance.py tests/bank/test_export.py

lint: .venv/.has-lint
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# Times a real install, with its bytecode compiled, in an environment shared with the peers.
bench:
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet ".[benchmark]"
	.venv-bench/bin/pip install --quiet --force-reinstall --no-deps .
	.venv-bench/bin/python benchmarks/run.py $(ONLY)

.venv/.has-judge: pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Run make with PYTHON= naming Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable .
	.venv/bin/python -m compileall -q judge
	touch $@

.venv/.has-%: .venv/.has-judge
	.venv/bin/pip install --quiet --editable ".[$*]"
	touch $@
