"""A pasted table in LaTeX, or some of its rows."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tbcap_tui.curation.edits import latex_commands as known
from tbcap_tui.curation.edits.latex_cell import LatexCell, is_known
from tbcap_tui.curation.edits.latex_tokens import Stream, Token, expanded, source, tokens_of
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import Position, Span, Table

_SECTION_ENDS = (r"\endfirsthead", r"\endhead", r"\endfoot", r"\endlastfoot")
_OTHER_TABLE = re.compile(r"\\begin\{((?:long|tall)?tblr|deluxetable\*?|tabbing)\}")
# A % after a figure, in a row that goes on, has only lost its backslash.
_MEANT_AS_TEXT = re.compile(
    r"\\url\{(?P<address>[^{}\\]{1,500})\}|\\verb\*?(?P<end>[^\sa-zA-Z])(?P<verbatim>.{1,500}?)(?P=end)"
    r"|(?<=\d)%(?=[^\n%]{0,3}(?:&|\\\\))"
)
_LONGEST_COLUMNS, _LONGEST_AROUND = 50_000, 300


@dataclass
class _Column:
    kind: str = "l"
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    glue: LatexCell | None = None  # what joins it to the column before, as in r@{.}l


@dataclass
class _Row:
    cells: dict[int, LatexCell]
    rules: list[str]  # above it
    is_spacer: bool


def is_latex(text: str) -> bool:
    if any(name in text for name in known.TABULARS) or (
        "&" in text and any(end in text for end in known.ROW_ENDS - {r"\cr"})
    ):
        return True
    is_one_row = not re.search(r"[\t\n|]", text.strip())
    has_known_command = any(
        map(is_known, re.findall(r"(?<![:\w])\\[a-zA-Z]{2,}|(?<=\w)\\[a-zA-Z]{2,}(?=[{ $]|$)", text))
    )
    is_cell = has_known_command or re.search(r"\$[^$]*[_^][^$]*\$", text)
    return bool(_OTHER_TABLE.search(text) or (is_one_row and (is_cell or re.search(r"(?=.* & ).*\\[a-zA-Z]{2}", text))))


def from_latex(text: str, most_cells: int, unstated: int) -> Table:
    """`unstated` is the count of header rows where no rule tells it."""
    if other := _OTHER_TABLE.search(text):
        raise TbcapError(f"The environment {other[1]} cannot be read. Paste only its rows.")
    tokens = expanded(tokens_of(_MEANT_AS_TEXT.sub(_escaped, text)), is_known)
    has_own_rows = any(token == "&" and depth == 0 for token, depth in _with_depths(tokens))
    found = [] if has_own_rows else list(_tabulars(tokens))
    if len(found) > 1:
        raise TbcapError(f"The pasted LaTeX holds {len(found)} tables. Paste one at a time.")
    name, stream = found[0] if found else ("", _loose_rows(tokens))
    columns = _columns(stream.arguments(name, known.TABULARS[name])[-1]) if name else []
    rows = list(_rows(_in_order(stream), columns, maths=name == r"\begin{array}"))
    width = max((x + cell.columns for row in rows if not row.is_spacer for x, cell in row.cells.items()), default=0)
    if not 0 < width * sum(not row.is_spacer for row in rows) <= most_cells:
        raise TbcapError(f"A table has at least one cell, and at most {most_cells:,}.")
    return _table(rows, width, unstated)


def _escaped(found: re.Match[str]) -> str:
    if found["address"] or found["verbatim"]:
        signs = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
        return "".join(
            signs.get(each, "\\" * (each in "#$%&_{}") + each) for each in found["address"] or found["verbatim"]
        )
    return r"\%"


def _with_depths(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    """In how many tables each stands. Their own ends stand in them."""
    depth = 0
    for token in tokens:
        name = token if isinstance(token, str) else ""
        depth += name in known.TABULARS
        yield token, depth
        depth -= depth > 0 and _ends_tabular(name)


def _ends_tabular(token: Token) -> bool:
    return isinstance(token, str) and token.startswith(r"\end{") and rf"\begin{token[4:]}" in known.TABULARS


def _tabulars(tokens: Sequence[Token]) -> Iterator[tuple[str, Stream]]:
    """The outermost ones, also inside a \\resizebox. The last may lack its end."""
    inside: Stream | None = None
    for token, depth in _with_depths(tokens):
        if depth == 0:
            yield from _tabulars(token) if isinstance(token, list) else ()
        elif inside is None:
            yield str(token), (inside := Stream())
        elif depth == 1 and _ends_tabular(token):
            inside = None
        else:
            inside.append(token)


def _loose_rows(tokens: Sequence[Token]) -> Stream:
    """Rows that were copied without their table's start may still have its end."""
    inside = itertools.takewhile(lambda each: each[1] or not _ends_tabular(each[0]), _with_depths(tokens))
    return Stream(token for token, _ in inside)


def _in_order(stream: Stream) -> list[Token]:
    """A longtable states its heads and feet first. Those for the pages in between go."""
    sections, body = dict[str, list[Token]](), list[Token]()
    for token in stream:
        if token in _SECTION_ENDS:
            sections[str(token)], body = [*body, "\\\\"], []
        else:
            body.append(token)
    first_head, head, foot, last_foot = map(sections.get, _SECTION_ENDS)
    return [*(first_head or head or ()), *body, "\\\\", *(last_foot or foot or ())]


def _columns(tokens: list[Token]) -> list[_Column]:
    stream, columns, coming, steps = Stream(tokens), list[_Column](), _Column(), 0
    while stream:
        token, steps = stream.popleft(), steps + 1
        if token == "*":
            count, repeated = stream.arguments("a *{…} among the columns", "mm")
            times = int(found[0]) if (found := re.fullmatch(r"\d{1,9}", source(count).strip())) else 1
            if times * (len(repeated) + 1) + steps > _LONGEST_COLUMNS:
                raise TbcapError("The pasted LaTeX has too many columns.")
            stream.extendleft(reversed(repeated * times))
        elif token in (">", "<", "@", "!"):
            (argument,) = stream.arguments(f"a {token} among the columns", "m")
            if len(source(argument)) > _LONGEST_AROUND:  # it is read again for every cell
                raise TbcapError(f"In the pasted LaTeX, a column's {token}{{…}} is too long.")
            if token == ">":
                coming.before += argument
            elif token == "<" and columns:
                columns[-1].after += argument
            elif token == "@" and (glue := LatexCell(argument)).text and "\\" not in glue.text:
                coming.glue = glue
        elif isinstance(token, str) and (token.isalpha() or len(token) > 1):
            stream.arguments(token, "o")
            coming.kind = token
            columns.append(coming)
            coming = _Column()
    if columns and coming.glue:
        columns[-1].after += coming.glue.text
    if columns and columns[0].glue:
        columns[0].before, columns[0].glue = [*columns[0].glue.text, *columns[0].before], None
    return columns


def _split(tokens: list[Token]) -> Iterator[list[list[Token]]]:
    stream, row, depth = Stream(tokens), [list[Token]()], 0
    while stream:
        token = stream.popleft()
        name = token if isinstance(token, str) else ""
        if depth == 0 and name == "&":
            row.append([])
        elif depth == 0 and name in known.ROW_ENDS:
            stream.arguments(name, "*l")
            yield row
            row = [[]]
        else:
            depth = max(depth + name.startswith(r"\begin{") - name.startswith(r"\end{"), 0)
            row[-1].append(token)
    if depth:
        raise TbcapError(f"In the pasted LaTeX, an environment never ends: {source(row[-1]).strip()[:40]}")
    yield row


def _rows(tokens: list[Token], columns: list[_Column], *, maths: bool) -> Iterator[_Row]:
    glued = [0, *itertools.accumulate(column.glue is not None for column in columns)]
    is_counted = bool(columns) and all(column.kind in tuple("lcrpmbXS") for column in columns)

    def place(at: int) -> int:
        return at - glued[min(at + 1, len(columns))]

    for written in _split(tokens):
        cells, at, rules = dict[int, LatexCell](), 0, list[str]()
        for each in written:
            column = columns[at] if at < len(columns) else _Column()
            cell = _cell(each, column, maths=maths)
            rules += cell.rules if at == 0 else []
            start, at = at, at + cell.columns
            cell.columns = place(at - 1) - place(start) + 1
            if column.glue:
                x, last = next(reversed(cells.items()))
                last.add(column.glue, cell)
                last.columns = place(at - 1) - x + 1
            else:
                cells[place(start)] = cell
        if is_counted and at > len(columns):
            opening = next((cell.text for cell in cells.values() if cell.text), "")[:30]
            raise TbcapError(
                f"In the pasted LaTeX, the row “{opening}” has {at:,} cells for {len(columns)} columns. "
                r"Look for a lost \\, or a % or & without its backslash."
            )
        is_bare = len(written) == 1 and [] not in written[0] and r"\multicolumn" not in written[0]
        yield _Row(cells, rules, is_bare and not cells[0].text and cells[0].rows == 1)


def _cell(tokens: list[Token], column: _Column, *, maths: bool) -> LatexCell:
    if column.kind == "S" and re.fullmatch(r"(?:[-+\d.,eE() ]|\\pm)+", source(tokens)):
        tokens = [r"\num", tokens]
    cell = LatexCell(tokens, maths=maths)
    if r"\multicolumn" in tokens or not cell.text or not (column.before or column.after):
        return cell
    return LatexCell([*column.before, *tokens, *column.after], maths=maths)


def _table(rows: list[_Row], width: int, unstated: int) -> Table:
    kept = [row for row in rows if not row.is_spacer]
    above = [0, *itertools.accumulate(not row.is_spacer for row in rows)]  # rows that are kept, before each
    filled = {
        (y, x + dx)
        for y, row in enumerate(kept)
        for x, c in row.cells.items()
        if c.text or c.rows != 1
        for dx in range(c.columns)
    }
    placed: dict[Position, LatexCell] = {}
    spans, covered = list[Span](), set[Position]()

    def take(span: Span, cell: LatexCell) -> None:
        placed[span[:2]] = cell
        spans.extend([span] * (span.rows * span.columns > 1))
        covered.update(
            itertools.product(range(span.row, span.row + span.rows), range(span.column, span.column + span.columns))
        )

    cells = [(at, x, cell) for at, row in enumerate(rows) if not row.is_spacer for x, cell in row.cells.items()]
    # Tall cells come first, as they take the empty ones. Their count is often too high, so text stops them.
    for at, x, cell in sorted(cells, key=lambda each: each[2].rows == 1):
        y = end = above[at]
        step, across = (1 if cell.rows > 0 else -1), range(x, x + cell.columns)
        if any((y, column) in covered for column in across):
            continue
        last = above[min(at + cell.rows, len(rows))] - 1 if step > 0 else above[max(at + cell.rows + 1, 0)]
        while end != last and not any((end + step, c) in filled or (end + step, c) in covered for c in across):
            end += step
        take(Span(min(y, end), x, abs(end - y) + 1, cell.columns), cell)
    rules: list[list[str]] = [[] for _ in range(len(kept) + 1)]
    for at, row in enumerate(rows):
        rules[above[at]] += row.rules
    header_rows = _header_rows(rules, spans)
    return Table(
        0,
        tuple(tuple(placed[y, x].text if (y, x) in placed else "" for x in range(width)) for y in range(len(kept))),
        unstated if header_rows is None else header_rows,
        tuple(sorted(spans)),
        bold=tuple(sorted(at for at, cell in placed.items() if cell.bold)),
        underlined=tuple(sorted(at for at, cell in placed.items() if cell.underlined)),
    )


def _header_rows(rules: list[list[str]], spans: list[Span]) -> int | None:
    """The rows over the first full rule. `rules` has those above each row, and those below the last."""
    crossed = {y for span in spans for y in range(span.row + 1, span.row + span.rows)}
    for y, names in enumerate(rules[1:-1], 1):
        if r"\midrule" in names or (y not in crossed and any(name in known.FULL_RULES for name in names)):
            return y
    if r"\toprule" not in rules[0] or r"\bottomrule" not in rules[-1]:
        return None
    return len(rules) - 1 if r"\midrule" in rules[-1] else None if any(rules[1:-1]) else 0
