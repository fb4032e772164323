"""Every key of the app. A binding's id is its name in the config file."""

from collections.abc import Mapping

from textual.binding import Binding
from textual.keys import format_key


def _bindings(prefix: str, *rows: tuple[str, str, str, str]) -> list[Binding]:
    """Each row: keys, action, its word in the footer (or none), and what it does."""
    return [
        Binding(keys, action, word or meaning, show=bool(word), tooltip=meaning, id=prefix + action)
        for keys, action, word, meaning in rows
    ]


EVERYWHERE = _bindings(
    "",
    ("question_mark", "help", "help", "Explain the focused pane, and list the keys"),
    ("colon", "palette", "", "Open the command palette"),
)
UNDO = _bindings(
    "",
    ("u", "undo", "undo", "Undo your last step"),
    ("U,ctrl+r", "redo", "", "Redo"),
)
CLOSE = _bindings("", ("escape,q", "close", "back", "Go back"))

DECIDING = _bindings(
    "",
    ("a", "accept", "accept", "Accept the page, and move on"),
    ("V", "versions", "pick version", "Compare the curators' versions, and pick one"),
    ("r", "reject", "reject", "Reject the page with a reason, and move on"),
    ("s,space", "skip", "skip", "Skip to the next pending page"),
    ("l", "link", "link", "Link a caption to the table, or unlink it"),
    ("t,enter", "edit_grid", "table", "Open the table: cells, rows, columns, header, split"),
    ("e", "edit_menu", "edit", "List every edit"),
    ("g", "generate", "generate", "Generate a caption for the table, or for the one just accepted"),
    ("O", "reopen", "reopen", "Reopen a decided page"),
)
EDITING = _bindings(
    "",
    ("c", "edit_caption", "", "Edit the caption's words, label and sentence breaks"),
    ("C", "caption_region", "", "Choose, grow or shrink the caption on the page"),
    ("d", "drop_caption", "", "Not a caption: give its text back to the body"),
    ("B", "edit_notes", "", "Edit the table's notes and sub-caption"),
    ("b", "edit_body", "", "Read and edit the body text"),
    ("T", "add_table", "", "Add a missed table"),
    ("R", "resize_table", "", "Resize the table"),
    ("M", "merge_tables", "", "Merge the table with another"),
    ("X", "drop_table", "", "Not a table: drop it"),
    ("x", "leave_out", "", "Leave the table out of exports, or take it back in"),
    ("N", "continues", "", "Mark the table as continuing the page before, or not"),
    ("k", "columns", "", "Switch the page between one column and two"),
    ("o", "overrule", "", "Overrule a filter"),
    ("W", "take_markup", "", "Take the markup's cells, caption and notes, where they differ"),
    ("z", "dismiss_doubt", "", "Dismiss a doubt that you have checked"),
    ("f", "flag", "", "Flag the page with a note, or unflag it"),
    ("Z", "reset", "", "Reset the page to the machine's reading"),
)
MOVING = _bindings(
    "",
    ("n,right", "next", "", "Next page in the queue"),
    ("p,left", "previous", "", "Previous page in the queue"),
    ("backspace", "back", "", "Back to the page you came from"),
    ("right_square_bracket", "next_table", "", "Select the next table"),
    ("m", "map", "map", "Zoom into the page's map or picture"),
    ("slash", "search", "find", "Search captions, cells and body text"),
    ("v", "view", "view", "Filter and order the queue"),
    ("j", "jump", "", "Jump to a page by name, or to another page of this paper"),
    ("h", "history", "", "Show the page's history"),
    ("y", "copy_link", "", "Show and copy the link to the page's paper"),
    ("L", "browser", "", "Show and copy the address of the browser's page"),
    ("escape", "cancel", "", "Cancel generation or a job; else hide the result, or end the search"),
)
PROJECT = _bindings(
    "",
    ("G", "captions", "", "Compare, tune and keep generated captions"),
    ("ctrl+g", "generate_view", "", "Generate for every accepted table in the view"),
    ("A", "accept_view", "", "Accept every pending page in the view"),
    ("D", "reject_view", "", "Reject every pending page in the view"),
    ("Y", "verify", "", "Have a second reader check every table, while you work"),
    ("K", "audit", "", "Audit: check the pages drawn from bulk accepts"),
    ("S", "status", "", "Show progress, the funnel, audit and agreement"),
    ("i", "import", "import", "Import pages"),
    ("w", "export", "export", "Export the accepted tables"),
    ("q", "quit", "quit", "Quit. Everything is saved already"),
)
GRID = _bindings(
    "grid.",
    ("e", "edit_cell", "edit", "Edit the cell (Enter does too)"),
    ("h", "header", "header", "End the header at this row; again for no header"),
    ("m", "merge_row", "merge row", "Merge this row with the next"),
    ("M", "merge_column", "merge col", "Merge this column with the next"),
    ("s", "split_row", "split row", "Split this row in two"),
    ("S", "split_column", "split col", "Split this column in two"),
    ("d", "delete_row", "del row", "Delete this row"),
    ("D", "delete_column", "del col", "Delete this column"),
    ("i", "insert_row", "", "Insert an empty row below"),
    ("I", "insert_column", "", "Insert an empty column to the right"),
    ("greater_than_sign", "span_right", "", "Span the cell over the next column"),
    ("v", "span_down", "", "Span the cell over the next row"),
    ("less_than_sign", "unspan", "", "End the cell's span"),
    ("minus", "split_above", "", "Start a second table at this row"),
    ("vertical_line", "split_left", "", "Start a second table at this column"),
)
REPAIR = _bindings(
    "grid.",
    ("l", "loupe", "loupe", "Switch between the source's words and the print, in dots"),
    ("L", "loupe_on", "", "Move the loupe on, in a cell that does not fit"),
    ("g", "correct_glyph", "", "Correct the last corrected sign wherever its glyph stands in the paper"),
    ("n", "next_doubt", "next doubt", "Go to the next doubted cell"),
    ("a", "take", "take", "Take the cell's second choice"),
    ("A", "take_column", "", "Take it for all such cells of the column"),
    ("W", "take_table", "", "Take the markup's whole table"),
    ("z", "dismiss_cell", "", "The cell is right: end its doubts"),
    ("E", "edit_text", "as text", "Edit the whole table as text"),
    ("space", "select", "", "Start or end a range here (shift and the arrows do too)"),
    ("ctrl+a", "select_all", "", "Select the whole table, for a paste to replace it"),
    ("x,delete", "clear", "", "Clear the range"),
    ("J", "span", "", "Make the range one spanning cell"),
    ("left_square_bracket", "shift_left", "", "Shift the range left"),
    ("right_square_bracket", "shift_right", "", "Shift the range right"),
    ("left_curly_bracket", "shift_up", "", "Shift the range up"),
    ("right_curly_bracket", "shift_down", "", "Shift the range down"),
    ("comma", "push_right", "", "Push the cell's last word into the cell to its right"),
    ("semicolon", "push_down", "", "Push it into the cell below"),
    ("circumflex_accent", "raise", "", "Raise one more character of the text's end"),
    ("underscore", "lower", "", "Lower one more character of the text's end"),
    ("b", "bold", "", "Mark the range as bold, or not"),
    ("slash", "replace", "", "Find and replace, in the range or the table"),
    ("full_stop", "repeat", "", "Repeat the last edit here"),
    ("left_parenthesis", "border_left", "", "Move the column's right border left, on the source"),
    ("right_parenthesis", "border_right", "", "Move the column's right border right"),
    ("9", "border_up", "", "Move the row's lower border up"),
    ("0", "border_down", "", "Move the row's lower border down"),
    ("c", "column_border", "", "Add a border in this column, at the source's clearest gap"),
    ("r", "row_border", "", "Add a border in this row"),
    ("y", "copy", "", "Copy the table as text"),
    ("o", "open_crop", "", "Open the table's picture, or write it to a file"),
    ("plus,equals_sign", "zoom", "", "Zoom the picture to the cell, or the loupe further in; or back"),
    ("t", "next_table", "", "Go to the page's next table"),
)
MAP = _bindings(
    "map.",
    ("plus,equals_sign", "zoom_in", "zoom in", "Zoom in"),
    ("minus", "zoom_out", "zoom out", "Zoom out"),
    ("i", "picture", "picture", "Switch between the map and the picture"),
)
REGION = _bindings(
    "region.",
    ("enter", "take", "take", "Take this region"),
    ("n", "next_block", "next block", "Select the next block of text"),
    ("p", "previous_block", "previous", "Select the previous block of text"),
    ("space", "add_block", "add block", "Grow the region over the next block"),
    ("down", "bottom_down", "", "Move the bottom edge down a line"),
    ("up", "bottom_up", "", "Move the bottom edge up a line"),
    ("right", "right_out", "", "Move the right edge out"),
    ("left", "right_in", "", "Move the right edge in"),
    ("w,shift+up", "top_up", "", "Move the top edge up a line"),
    ("s,shift+down", "top_down", "", "Move the top edge down a line"),
    ("a,shift+left", "left_out", "", "Move the left edge out"),
    ("d,shift+right", "left_in", "", "Move the left edge in"),
)
FREE_REGION = _bindings(
    "region.",
    ("k", "keep_cells", "keep cells", "Take this region, and keep the cells as they are"),
    ("f", "free", "free", "Move the edges in small steps, whatever the words; or by lines again"),
)
CAPTIONS = _bindings(
    "captions.",
    ("g", "generate", "generate", "Continue the caption, or write a whole one where it is only a title"),
    ("w", "whole", "whole", "Write a whole caption, from nothing"),
    ("r", "recipe", "recipe", "Choose the recipe and its settings, and generate"),
    ("s", "sentences", "sentences", "Pick or drop the draft's sentences, and try again"),
    ("k", "keep", "keep", "Edit the draft and keep it"),
    ("n,right", "next", "next", "Select the next draft"),
    ("p,left", "previous", "", "Select the previous draft"),
    ("x", "cancel", "", "Cancel generation"),
)

RATING = _bindings(
    "captions.",
    ("1", "rate_keep", "2 3 rate", "Rate the draft: keep it as it is"),
    ("2", "rate_edit", "", "Rate the draft: it needs an edit"),
    ("3", "rate_discard", "", "Rate the draft: discard it"),
)
# The bindings that are active together, in which no key may be used twice.
SCREENS = {
    "review": [*DECIDING, *UNDO, *EDITING, *MOVING, *PROJECT, *EVERYWHERE],
    "grid": [*CLOSE, *GRID[:1], *REPAIR, *GRID[1:], *UNDO, *EVERYWHERE],
    "map": [*MAP, *CLOSE, *EVERYWHERE],
    "region": [*REGION[:1], FREE_REGION[0], *REGION[1:], FREE_REGION[1], *MAP, *CLOSE, *EVERYWHERE],
    "captions": [*CAPTIONS[:1], *RATING, *CAPTIONS[1:], *CLOSE, *UNDO, *EVERYWHERE],
    "versions": [*CLOSE, *EVERYWHERE],
}
# Newer than the first config files, so each gives way where one of those uses its key.
YIELDING = {
    "browser",
    "verify",
    "dismiss_doubt",
    "edit_notes",
    "take_markup",
    *(str(binding.id) for binding in REPAIR + RATING + FREE_REGION),
}
BY_NAME = {str(binding.id): binding for bindings in SCREENS.values() for binding in bindings}


def key_words(keymap: Mapping[str, str], name: str) -> list[str]:
    """An action's keys, after any rebinding, as a person writes them."""
    keys = keymap.get(name, BY_NAME[name].key).split(",")
    return [key if key in ("enter", "backspace", "space") else format_key(key) for key in keys]
