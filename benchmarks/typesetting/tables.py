"""A random table, as LaTeX and as its true cells."""

from dataclasses import dataclass, field

from benchmarks.typesetting import values
from benchmarks.typesetting.values import joined, same

EMPTY = ("", "")


@dataclass
class Table:
    """While it is made, each cell is a pair of LaTeX and text."""

    rows: list
    header_rows: int = 1
    spans: list = field(default_factory=list)
    rules: dict = field(default_factory=dict)  # the LaTeX above a row
    columns: list = field(default_factory=list)
    wall: str = ""

    def truth(self):
        rows = [[text for _, text in row] for row in self.rows]
        return {"rows": rows, "header_rows": self.header_rows, "spans": sorted(self.spans), "clear": True}

    def latex(self):
        lines = [rf"\begin{{tabular}}{{{self.wall}{self.wall.join(self.columns)}{self.wall}}}"]
        for y, row in enumerate(self.rows):
            cells = [source for source, _ in row]
            for _, x, tall, wide in sorted((span for span in self.spans if span[0] == y), reverse=True):
                cell = rf"\multirow{{{tall}}}{{*}}{{{cells[x]}}}" if tall > 1 else cells[x]
                spec = self.wall * (x == 0) + "c" + self.wall
                cells[x : x + wide] = [rf"\multicolumn{{{wide}}}{{{spec}}}{{{cell}}}" if wide > 1 else cell]
            lines.append(
                self.rules.get(y, "")
                + " "
                + " & ".join(f"{{}}{cell}" if cell[:1] == "[" else cell for cell in cells)
                + r" \\"
            )
        return "\n".join([*lines, self.rules.get(len(self.rows), ""), r"\end{tabular}"])


def random_table(random, most_columns=8):
    style = random.choice(["booktabs"] * 5 + ["lines"] * 2 + ["double", "grid", "grid", "walls"])
    top, middle, bottom = {
        "booktabs": (r"\toprule", r"\midrule", r"\bottomrule"),
        "double": (r"\hline\hline", r"\hline", r"\hline\hline"),
    }.get(style, (r"\hline",) * 3)
    wraps = random.random() < 0.15
    count = random.randint(1, 3 if wraps else most_columns - 1)
    groups = (
        [random.randint(2, 4) for _ in range(random.randint(2, 3))]
        if random.random() < 0.3
        else [random.randint(2, 10)]
    )
    makers = [values.column_of(random) for _ in range(count)]
    makers = makers if random.random() < 0.5 else makers[:1] * count
    stub = random.choice([values.name] * 3 + [values.symbol])
    body = [[stub(random), *(_decorated(random, make()) for make in makers)] for _ in range(sum(groups))]
    table = Table(
        [[same(values.words(random, 1)), *(_head(random) for _ in makers)], *body],
        wall="|" * (style in ("grid", "walls")),
    )
    table.columns = [random.choice("llc"), *random.choice("cccrl") * count]
    if wraps:
        table.columns.insert(1, f"{random.choice('ppm')}{{{random.uniform(2.8, 4.2):.1f}cm}}")
        for y, row in enumerate(table.rows):
            row.insert(1, same(values.words(random, random.randint(2, 14) if y else 1)))
    table.rules = dict.fromkeys(range(len(table.rows)) if style == "grid" else [1], middle) | {
        0: top,
        len(table.rows): bottom,
    }
    if len(groups) > 1 and not wraps:
        random.choice([_name_groups, _name_groups, _title_groups])(random, table, groups, middle)
    if count > 3 and random.random() < 0.5:
        _group_heads(random, table, count, style)
    if style == "booktabs" and not table.spans and random.random() < 0.2:
        for y in range(2, len(table.rows), 2):
            table.rules[y] = table.rules.get(y, "") + r"\rowcolor{black!10}"
    return table


def _head(random):
    chance, head = random.random(), values.head(random)
    unit = random.choice(values.UNITS)
    if chance < 0.1:
        return rf"\makecell{{{head[0]}\\{{}}{unit[0]}}}", f"{head[1]} {unit[1]}"
    return joined(head, unit) if chance < 0.2 else head


def _decorated(random, cell):
    chance = random.random()
    if chance < 0.04:
        return random.choice([("--", "–"), EMPTY, ("n/a", "n/a")])
    if chance < 0.14 and "$" not in cell[0]:
        return rf"\{'textbf' if chance < 0.1 else 'underline'}{{{cell[0]}}}", cell[1]
    return cell


def _name_groups(random, table, groups, rule):
    for row in table.rows:
        row.insert(0, EMPTY)
    table.rows[0][0] = same(values.words(random, 1))
    table.columns.insert(0, "l")
    y, centred, turned = 1, random.random() < 0.7, min(groups) > 2 and random.random() < 0.3
    for size in groups:
        text = values.words(random, 1)[: 5 if turned else None]
        table.rows[y][0] = (rf"\rotatebox{{90}}{{{text}}}" if turned and centred else text), text
        if centred:
            table.spans.append([y, 0, size, 1])
            for inner in range(y + 1, y + size):
                table.rules[inner] = rf"\cline{{2-{len(table.columns)}}}" * (inner in table.rules)
        table.rules[y] = rule
        y += size


def _title_groups(random, table, groups, rule):
    y, width = 1, len(table.columns)
    for size in groups:
        table.rows.insert(y, [same(values.words(random, 3)), *[EMPTY] * (width - 1)])
        table.rules = {at + (at > y): each for at, each in table.rules.items()} | {y: rule, y + 1: rule}
        table.spans.append([y, 0, 1, width])
        y += size + 1


def _group_heads(random, table, count, style):
    width = len(table.columns)
    size = random.choice([2, 2, 3]) if count > 5 else 2
    row, rules = [EMPTY] * width, ""
    table.spans = [[y + 1, *rest] for y, *rest in table.spans]
    for x in range(width - count // size * size, width, size):
        row[x] = same(values.words(random, 1))
        table.spans.append([0, x, 1, size])
        rules += rf"\{'cmidrule(lr)' if style == 'booktabs' else 'cline'}{{{x + 1}-{x + size}}}"
    # Between vertical rules, a head with no rule over it has both rows to itself.
    for x in range(width - count // size * size if table.wall else random.random() < 0.4):
        row[x], table.rows[0][x] = table.rows[0][x], EMPTY
        table.spans.append([0, x, 2, 1])
    table.rows.insert(0, row)
    table.header_rows = 2
    table.rules = {y + (y > 0): rule for y, rule in table.rules.items()} | {1: rules * (random.random() < 0.8)}
