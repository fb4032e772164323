"""Commands that open the app."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, RECIPES, make_recipe
from tbcap_tui.cli.common import images_option, open_project, project_options
from tbcap_tui.curation import views
from tbcap_tui.curation.drafting.drafts import save_recipe
from tbcap_tui.curation.pictures import refer_to_pictures
from tbcap_tui.curation.views import Selection, Show
from tbcap_tui.errors import TbcapError
from tbcap_tui.tui.launch import launch

_PORT = 8642
_SMALL_MODEL = "google-t5/t5-small"


def _share(ctx: click.Context, option: click.Parameter, value: str | None) -> tuple[int, int] | None:
    if value is None:
        return None
    found = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", value)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("give your part and the number of parts, such as 1/3.")
    return int(found[1]), int(found[2])


@click.command()
@images_option
@click.option("--show", type=click.Choice(get_args(Show)), help="Open the queue on these pages.")
@click.option("--order", type=click.Choice(get_args(views.Order)), help="The queue's order.")
@click.option("--seed", type=int, help="The seed of the random order.")
@click.option("--share", metavar="K/N", callback=_share, help="Review part K of N of the papers. 1/1 is all.")
@click.option("--overlap", type=click.FloatRange(0, 1), help="The share of papers that all N get.  [default: 0.1]")
@click.option("--recipe", type=click.Choice(RECIPES), help="What g generates with.")
@click.option("--model", metavar="NAME", help="A Hugging Face name or a folder, for the recipe.")
@click.option("--server", metavar="URL", help="An OpenAI-compatible server that runs --model.")
@click.option("--browser", is_flag=True, help="Show the print in a browser too, for this run.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"Of --browser. 0 is any free one.  [default: {_PORT}]")
@project_options
def review(
    images: Path | None,
    show: Show | None,
    share: tuple[int, int] | None,
    overlap: float | None,
    recipe: str | None,
    model: str | None,
    server: str | None,
    browser: bool,
    port: int | None,
    **ordering: Any,
) -> None:
    """Open the review screen. The project remembers these options."""
    if port is not None and not browser:
        raise click.UsageError("--port is for --browser.")
    _need_terminal()
    chosen = make_recipe(recipe or DEFAULT_RECIPE, model=model, server=server) if recipe or model or server else None
    project = open_project(create=True)
    if images:
        refer_to_pictures(project, images)
    if chosen:
        save_recipe(project, chosen)
    view = replace(views.saved_view(project), **{name: value for name, value in ordering.items() if value is not None})
    if show:
        view = replace(view, selection=Selection(show=show))
    if share:
        view = replace(view, share=views.Share(*share, view.share.overlap))
    if overlap is not None:
        view = replace(view, share=replace(view.share, overlap=overlap))
    launch(project, view, _PORT if browser and port is None else port)


@click.command()
@click.option("--fresh", is_flag=True, help="Start again, in a temporary project.")
@project_options
def demo(fresh: bool) -> None:
    """Open the review screen on the bundled pages, in a project of its own."""
    _need_terminal()
    from tempfile import TemporaryDirectory

    import platformdirs

    from tbcap_tui.curation.intake.importing import import_demo
    from tbcap_tui.curation.status import counts
    from tbcap_tui.models.downloads import has_model_libraries

    ctx = click.get_current_context()
    folder = (
        ctx.with_resource(TemporaryDirectory()) if fresh else platformdirs.user_data_dir("tbcap", ensure_exists=True)
    )
    project = open_project(create=True, default=Path(folder, "demo.db"))
    if not counts(project).pages:  # so that made-up papers never get into real work
        import_demo(project)
        has_models = has_model_libraries()
        save_recipe(project, make_recipe("paper-t5", model=_SMALL_MODEL) if has_models else RECIPES[DEFAULT_RECIPE])
    launch(project, views.saved_view(project))


def _need_terminal() -> None:
    if not sys.stdin.isatty():
        raise TbcapError("The review screen needs a terminal. Over SSH, use `ssh -t`. See `tbcap --help` for the rest.")
