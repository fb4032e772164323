"""A group of the review screen's actions, and when each of them applies."""

from collections.abc import Callable
from typing import Any, TypeVar

from tbcap_tui.tui.desk import Desk
from tbcap_tui.tui.screens.base import DeskScreen

Action = TypeVar("Action", bound=Callable[..., None])


class Actions:
    """Each method named `action_*` answers the key of that name."""

    def __init__(self, screen: DeskScreen) -> None:
        self.screen, self.app, self.session, self.desk = screen, screen.app, screen.session, screen.desk

    def by_name(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in dir(self) if name.startswith("action_")}


def needs(*conditions: Callable[[Desk], object]) -> Callable[[Action], Action]:
    def mark(action: Action) -> Action:
        vars(action)["conditions"] = conditions
        return action

    return mark


def applies(action: object, desk: Desk) -> bool:
    return all(condition(desk) for condition in getattr(action, "conditions", ()))


def a_page(desk: Desk) -> object:
    return desk.page


def a_table(desk: Desk) -> object:
    return desk.table


def a_source(desk: Desk) -> object:
    return desk.sheet
