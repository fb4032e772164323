"""Any action of a curator, drawn by Hypothesis."""

from random import Random

from hypothesis import strategies as st

from tbcap_tui.curation.edits import caption_edits, corrections, decisions, grid_edits, table_edits
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.pages import load_proposal, unused_table_id
from tbcap_tui.curation.saving import save
from tbcap_tui.curation.sheets import load_sheet
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Box


def random_change(random, project, page):
    state, sheet = page.state, load_sheet(project, page.id)
    x, y = random.randrange(100, 500), random.randrange(100, 800)
    box = Box(x, y, x + random.randrange(400), y + random.randrange(150))
    choices = [
        lambda: decisions.accept(state, project.curator),
        lambda: decisions.reject(state, project.curator, "bad grid"),
        lambda: decisions.reopen(state),
        lambda: dismiss(state, open_doubts(state)[:1]),
        lambda: decisions.flag(state, f"by {project.curator}"),
        lambda: decisions.overrule(state, "one_column"),
        lambda: caption_edits.edit_body(state, state.reading.sentences[1:]),
        lambda: caption_edits.set_columns(state, sheet, random.choice([1, 2])),
        lambda: table_edits.add_table(state, sheet, box, unused_table_id(project, page)),
        lambda: corrections.reset(state, load_proposal(project, page.id)),
    ]
    if state.reading.tables:
        table, other = random.choice(state.reading.tables), random.choice(state.reading.tables)
        row, column = random.randrange(len(table.rows)), random.randrange(len(table.rows[0]))
        axis, index = random.choice([("row", row), ("column", column)])
        choices += [
            lambda: caption_edits.link(state, table.id, random.choice([None, *range(len(state.reading.captions))])),
            lambda: caption_edits.caption_from_region(state, sheet, table.id, box),
            lambda: caption_edits.edit_caption(state, table.id, "Table 9", ["One.", "Two."]),
            lambda: caption_edits.drop_caption(state, sheet, table.id),
            lambda: decisions.toggle_left_out(state, table.id),
            lambda: table_edits.resize_table(state, sheet, table.id, box),
            lambda: table_edits.drop_table(state, sheet, table.id),
            lambda: table_edits.split_table(state, sheet, table.id, axis, index, unused_table_id(project, page)),
            lambda: table_edits.merge_tables(state, sheet, table.id, other.id),
            lambda: grid_edits.edit_cell(state, table.id, row, column, "edited"),
            lambda: grid_edits.merge_lines(state, table.id, axis, index),
            lambda: grid_edits.delete_line(state, table.id, axis, index),
            lambda: grid_edits.push_word(state, table.id, axis, row, column),
            lambda: table_edits.resize_table(state, sheet, table.id, box, as_drawn=True),
            lambda: table_edits.set_region(state, sheet, table.id, box),
            lambda: grid_edits.span_next(state, table.id, axis, row, column),
        ]
    return random.choice(choices)()


def act_at_random(random, project, page):
    """The page after one action. One that is refused leaves it as it is."""
    try:
        change = (
            decisions.pick_version(page, random.choice(page.rivals))
            if page.rivals
            else random_change(random, project, page)
        )
    except TbcapError:
        return page
    return save(project, page, change)


randoms = st.integers(0, 2**32).map(Random)
