from importlib import import_module

import pytest


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("characters.karma.carrying", "characters.carrying", "carry_progress"),
        ("characters.roster.api", "characters.api.labels", "LabelsView"),
        ("characters.roster.api", "characters.api.labels", "NewLabels"),
    ],
)
def test_a_name_that_moved_up_is_found_in_its_old_place(old, new, name):
    assert getattr(import_module(old), name) is getattr(import_module(new), name)


def test_the_old_place_offers_only_the_names_that_it_had():
    assert hasattr(import_module("characters.api.labels"), "reply_with")
    assert not hasattr(import_module("characters.roster.api"), "reply_with")
