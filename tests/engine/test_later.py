"""The parts of a game that are imported on first use."""

import pickle
from dataclasses import fields
from functools import partial
from pkgutil import resolve_name

import pytest

import wartable


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_every_part_that_a_title_names_exists_and_can_be_sent_to_a_worker(title):
    parts = [part for field in fields(title) if isinstance(part := getattr(title, field.name), partial)]
    assert title.rules in parts and title.staff in parts
    for part in pickle.loads(pickle.dumps(parts)):
        assert callable(resolve_name(*part.args))
