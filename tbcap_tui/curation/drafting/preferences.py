"""The recipe that a curator last chose."""

from pydantic import TypeAdapter, ValidationError

from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, RECIPES, Recipe
from tbcap_tui.curation.project import Project


def saved_recipe(project: Project) -> Recipe:
    stored = project.setting("recipe")
    try:
        return TypeAdapter(Recipe).validate_json(stored) if stored else RECIPES[DEFAULT_RECIPE]
    except ValidationError:  # written by a release that has settings which this one lacks
        return RECIPES[DEFAULT_RECIPE]


def save_recipe(project: Project, recipe: Recipe) -> None:
    project.remember("recipe", TypeAdapter(Recipe).dump_json(recipe).decode())
