PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
# The pins are what the tests ran with. Where one has no build, the ranges in pyproject.toml decide.
install = $(PIP) --constraint constraints.txt $(1) || { echo "Trying again without the pins."; $(PIP) $(1); }
# Only local models need these, and they are nearly all of the download.
MODELS := "accelerate", "ctranslate2", "safetensors", "torch", "transformers"

.PHONY: install models demo test lint wheel-test

install: .venv/installed

models: .venv/installed-models

demo: .venv/installed
	$(BIN)/tbcap demo

test: lint wheel-test
	$(BIN)/pytest --quiet --numprocesses 2 -rs

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-test: .venv/installed-dev
	bash tests/wheel.sh

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv, which takes a minute the first time."
	$(BIN)/python -c 'import tomllib; listed = tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]; print(*(each for each in listed if not each.startswith(($(MODELS)))), sep="\n")' > .venv/light.txt
	$(call install,--no-warn-conflicts --requirement .venv/light.txt)
	$(PIP) --no-deps --editable .
	$(BIN)/python -m compileall -q tbcap_tui
	touch $@

.venv/installed-models: .venv/installed
	$(call install,--editable .)
	touch $@

.venv/installed-dev: .venv/installed
	$(call install,--editable '.[dev]')
	touch $@
