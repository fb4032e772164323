from dataclasses import replace

import pytest

from tbcap_tui.captioning.recipes import RECIPES, make_recipe
from tbcap_tui.errors import TbcapError


def test_none_changes_nothing():
    assert make_recipe("paper-t5", model=None, part=None) == RECIPES["paper-t5"]


def test_best_with_a_model_has_it_rewrite_the_same_evidence():
    recipe = make_recipe("best", model="some/model")
    assert (recipe.name, recipe.model) == ("best-rewrite", "some/model")
    assert (recipe.retrieval, recipe.scope) == (RECIPES["best"].retrieval, RECIPES["best"].scope)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("worst", {}, "no recipe 'worst'"),
        ("best", {"colour": "red"}, "no setting 'colour'"),
        ("best", {"retrieval": "none"}, "cannot be none"),
        ("paper-t5", {"part": "legs"}, "no part 'legs'"),
        ("paper-t5", {"model": " "}, "needs a model"),
        ("paper-t5", {"max_new_tokens": 0}, "at least 1"),
        ("paper-t5", {"timeout": float("nan")}, "above 0"),
        ("best", {"server": "http://127.0.0.1:1/v1"}, "needs a model too"),
        ("best", {"model": "m", "server": "127.0.0.1:1"}, "must be a URL"),
        ("best", {"model": "m", "server": "http://127.0.0.1:port"}, "must be a URL"),
        ("best", {"model": "m", "server": "http://me:secret@127.0.0.1:1/v1"}, "no password"),
        ("best", {"model": "m", "server": "http://127.0.0.1:1/v1?key=secret"}, "no password"),
    ],
)
def test_bad_settings_are_refused(name, changes, message):
    with pytest.raises(TbcapError, match=message) as raised:
        make_recipe(name, **changes)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    "change",
    [
        {"model": "other"},
        {"part": "header"},
        {"retrieval": "author"},
        {"scope": "paper"},
        {"numerals": True},
        {"repeats": False},
        {"max_new_tokens": 9},
        {"engine": "reference"},
        {"server": "http://127.0.0.1:1/v1"},
    ],
)
def test_every_setting_that_changes_the_text_is_in_the_signature(change):
    recipe = RECIPES["paper-t5"]
    assert replace(recipe, **change).signature != recipe.signature
