"""The project that `tbcap demo` opens."""

from importlib import resources

from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.curation.drafting.preferences import save_recipe
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts


def fill_demo(project: Project, recipe: Recipe) -> None:
    """Leaves alone a project that has pages, so that made-up papers never get into real work."""
    if not counts(project).pages:
        with resources.as_file(resources.files("tbcap_tui.demo") / "pages.zip") as pages:
            import_paths(project, [pages])
        save_recipe(project, recipe)
