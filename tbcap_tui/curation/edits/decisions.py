"""What a curator decides about a page, short of changing its reading."""

from dataclasses import replace

from tbcap_tui.curation.heads import Head, with_asides
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import FilterName

REASONS = ("not a table", "no caption", "wrong caption", "bad grid", "bad text", "fails a filter", "a picture")


def accept(state: PageState, by: str) -> Change:
    return Change("accept", "accept", replace(state, decision="accepted", decided_by=by, reason=""))


def reject(state: PageState, by: str, reason: str = "") -> Change:
    summary = f"reject ({reason})" if reason else "reject"
    return Change("reject", summary, replace(state, decision="rejected", decided_by=by, reason=reason))


def reopen(state: PageState) -> Change:
    return Change("reopen", "reopen", replace(state, decision="pending", decided_by=None, reason=""))


def flag(state: PageState, note: str) -> Change:
    return Change("flag", f"flag ({note})" if note else "flag", replace(state, flagged=True, note=note))


def unflag(state: PageState) -> Change:
    return Change("flag", "unflag", replace(state, flagged=False, note=""))


def overrule(state: PageState, name: FilterName) -> Change:
    """Turns a filter's verdict over, or gives it back to the reading where it was overruled."""
    words = name.replace("_", " ")
    if name in state.overruled:
        remaining = {other: verdict for other, verdict in state.overruled.items() if other != name}
        return Change("overrule", f"withdraw the overrule of {words}", replace(state, overruled=remaining))
    verdict = not state.verdicts()[name]
    overruled = {**state.overruled, name: verdict}
    return Change(
        "overrule", f"overrule {words} to {'pass' if verdict else 'fail'}", replace(state, overruled=overruled)
    )


def toggle_left_out(state: PageState, table_id: int) -> Change:
    """A real table that should not be exported. It still counts for the single-table filter."""
    left_out = tuple(sorted({*state.left_out} ^ {state.table(table_id).id}))
    summary = f"leave out table {table_id}" if table_id in left_out else f"take table {table_id} back in"
    return Change("leave out", summary, replace(state, left_out=left_out))


def pick_version(page: Page, head: Head) -> Change:
    if head not in page.rivals:
        raise TbcapError("That version is not in conflict on this page.")
    merged = replace(with_asides(head.state, [page.state]), note=page.state.note)
    return Change("settle", f"pick the version of {head.owner}", merged)
