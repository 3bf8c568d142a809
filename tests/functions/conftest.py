import json

import pytest


@pytest.fixture
def notebook(write):
    """Its first cell is text, so code starts at cell 2."""

    def write_notebook(name, *code):
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells = [{"cell_type": "markdown", "metadata": {}, "source": "# Homework"}]
        cells += [blank | {"source": it.splitlines(keepends=True)} for it in code]
        content = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        return write(name, json.dumps(content).encode())

    return write_notebook


@pytest.fixture
def total(problem):
    """A problem that asks for the sum of a list."""

    def write_total(settings="", files=None):
        settings = f'function: "def total(xs)"\n{settings}'
        return problem(settings, [("[1, 2]\n", "3\n")], files, name="total")

    return write_total
