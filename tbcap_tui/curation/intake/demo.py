"""The project that `tbcap demo` opens."""

from importlib import resources

from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.curation.drafting.drafts import save_recipe
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts


def fill_demo(project: Project, recipe: Recipe) -> None:
    """Leaves alone a project that has pages, so that made-up papers never get into real work."""
    if not counts(project).pages:
        bundled = resources.files("tbcap_tui.demo")
        with resources.as_file(bundled / "pages.zip") as pages, resources.as_file(bundled / "kettles.pdf") as pdf:
            import_paths(project, [pages, pdf])
        save_recipe(project, recipe)
