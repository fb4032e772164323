"""The edges of shaded rows, which frame a table that has no rules. In points."""

from collections.abc import Sequence

from tbcap_tui.sources.pdf.painted.marks import Bar, Rect, around, centre_in

JOINT = 3.5  # cells can have white lines between them
NARROWEST = 80
NEAR = 45
MOST_FILLS = 3000
LEAST_STRIPES = 3
STRIPE_GAP = 1.7  # times the tallest stripe


def edges_of(fills: Sequence[Rect], rules: Sequence[Bar]) -> list[Rect]:
    """A row that is only highlighted between rules has none, but stripes have."""
    bands: list[Rect] = []
    for x0, y0, x1, y1 in sorted(set(fills[:MOST_FILLS]), key=lambda fill: (round(fill[1]), round(fill[3]), fill[0])):
        if bands and abs(bands[-1][1] - y0) + abs(bands[-1][3] - y1) < 2 and x0 <= bands[-1][2] + JOINT:
            bands[-1] = bands[-1][0], y0, max(x1, bands[-1][2]), y1
        else:
            bands.append((x0, y0, x1, y1))
    bands = [band for band in bands if band[2] - band[0] >= NARROWEST]
    long = [rule for rule in rules if rule.x1 - rule.x0 >= 10][:MOST_FILLS]

    def is_ruled(band: Rect) -> bool:
        across = [rule.y0 for rule in long if rule.x0 < (band[0] + band[2]) / 2 + 1 < rule.x1]
        near = any(band[1] - NEAR < y < band[3] + NEAR for y in across)
        return near or (any(y < band[1] for y in across) and any(y > band[3] for y in across) and len(across) > 2)

    def is_inside(band: Rect) -> bool:
        return any(
            o != band and o[0] <= band[0] and o[2] >= band[2] and o[1] <= band[1] + 1 and o[3] >= band[3] - 1
            for o in bands
        )

    bands = [band for band in bands[: MOST_FILLS // 10] if not is_inside(band)]
    striped = _stripes(bands, rules)
    free = [band for band in bands if band in striped or not is_ruled(band)]
    edges = [(x0, y, x1, y) for x0, top, x1, bottom in free for y in (top, bottom)]
    return [e for e in edges if not any(abs(r.y0 - e[1]) < 1.5 and r.x0 < e[0] + 3 and r.x1 > e[2] - 3 for r in long)]


def _stripes(bands: Sequence[Rect], rules: Sequence[Bar]) -> set[Rect]:
    """Bands of one width that follow each other, with at most about a row and few rules between."""
    runs: list[list[Rect]] = []
    for band in bands:
        run = next((run for run in reversed(runs) if abs(run[-1][0] - band[0]) + abs(run[-1][2] - band[2]) < 3), None)
        if run and band[1] - run[-1][3] < STRIPE_GAP * max(each[3] - each[1] for each in (*run, band)):
            run.append(band)
        else:
            runs.append([band])
    found: set[Rect] = set()
    for run in (run for run in runs if len(run) >= LEAST_STRIPES):
        within = [rule for rule in rules if centre_in(rule[:4], around(run))]
        is_walled = any(rule.y1 - rule.y0 > 6 for rule in within)
        levels = {round(rule.y0) for rule in within if rule.x1 - rule.x0 > 20}
        found.update(() if is_walled or len(levels) > max(3, len(run) / 2) else run)
    return found
