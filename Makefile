# Every target does its own set-up, and needs only Python and make.
PYTHON ?= python3
UV := .uv/bin/uv
COMPILE := $(UV) pip compile --quiet --no-header --no-annotate --universal --python-version 3.14 pyproject.toml

ifneq ($(wildcard ../shared/data),)
export PURLIEU_MIRROR ?= $(abspath ../shared/data)
endif

.PHONY: run install test test-main test-torch lint lab stock dask lock docs

run: install
	.venv/bin/purlieu serve

install: .venv/.serve

lab: .venv-lab/.lab

stock: .venv-stock/.stock

dask: .venv/.dev

# The environments are built one at a time. The main suite then takes one core, and the other checks share the second.
test: .venv/.dev lab
	$(MAKE) --jobs 2 test-main lint test-torch

test-main: .venv/.dev
	.venv/bin/pytest --ignore tests/tools/torch

test-torch: lab
	.venv-lab/bin/pytest tests/tools/torch

lint: .venv/.dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# Rewrites the command reference from the commands themselves, less the labels and lists that each would repeat.
docs: install
	.venv/bin/typer purlieu.cli utils docs --name purlieu --title Commands \
		| sed -E -e '/^(\*\*[A-Za-z]+\*\*:|```|\* `(--help|[a-z][a-z-]*)`: .*\.$$|\$$ .* \[OPTIONS\]$$)/d' \
			-e 's/^\$$ (.*)/`\1`/' -e "s/&#x27;/'/g" \
		| cat -s > docs/cli.md

# Rewrites the pins after a change to pyproject.toml. The lab resolves apart, since transformers caps tokenizers.
lock: $(UV)
	$(COMPILE) -o requirements/serve.txt
	$(COMPILE) --extra dask --group dev -o requirements/dev.txt
	$(COMPILE) --extra lab --group test -o requirements/lab.txt
	echo rasa==3.6.21 | $(UV) pip compile --quiet --no-header --no-annotate --universal --python-version 3.10 - \
		-o requirements/stock.txt

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv==0.14.1

# uv finds or downloads the Python in .python-version, whichever one $(PYTHON) is.
.venv/.serve: requirements/serve.txt requirements/rasa.txt | $(UV)
	$(UV) venv --quiet --clear .venv
	$(UV) pip install --quiet --python .venv --no-deps -r $< -e .
	touch $@

.venv/.dev: requirements/dev.txt .venv/.serve
	$(UV) pip install --quiet --python .venv --no-deps -r $<
	touch $@

.venv-lab/.lab: requirements/lab.txt | $(UV)
	$(UV) venv --quiet --clear .venv-lab
	$(UV) pip install --quiet --python .venv-lab --no-deps -r $< -e .
	touch $@

# Stock Rasa with TensorFlow, for `purlieu lab bench --stock` and `purlieu lab diet`. Rasa requires Python 3.10, so
# Purlieu is not installed here. PYENV_VERSION enables pyenv's python3.10 shim, which otherwise stops uv's search.
.venv-stock/.stock: requirements/stock.txt | $(UV)
	PYENV_VERSION=3.10 $(UV) venv --quiet --clear --no-project --python 3.10 .venv-stock
	$(UV) pip install --quiet --python .venv-stock --no-deps -r $<
	touch $@
