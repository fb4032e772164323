"""Phrases for a title, from a table's heads and names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tbcap_tui.captioning.facts.meanings import spelling_of
from tbcap_tui.captioning.facts.ours import own_method
from tbcap_tui.captioning.facts.values import direction_in, is_a_quantity
from tbcap_tui.captioning.facts.wording import JUST_OURS
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import Names, bare
from tbcap_tui.captioning.inputs.paper_index import PaperIndex
from tbcap_tui.captioning.inputs.tidying import own_part
from tbcap_tui.captioning.titles.listing import YEAR, kinds_named, members_of, plural_of, preposition_before, spelt_list
from tbcap_tui.captioning.titles.phrase import Phrase, in_running_case

_MOST_GROUPS = 5
_WHOLE_PAPER = 100  # sentences, from which a word's absence tells something
_MOST_MEMBERS = 24  # that are looked at
_MEASURES = re.compile(
    r"(?i)(?:[\w-]+ ){0,2}(?:parameter|trait|variable|characteristic|propert|metric|measure|item|ind[ei]|scale)\w*"
)
_METHODS = re.compile(r"(?i)(?:\w+ )?(?:method|model|algorithm|approach|architecture|classifier|technique)(?:e?s)?")
_NAMES_A_METHOD = re.compile(r"(?i)\bours\b|^baseline(?: \(|$)")
_ABBREVIATION = re.compile(r"(?<![\w-])[A-Z]{2,6}(?![\w^-])")
_TREATMENTS = re.compile(r"treatments$")
_BASES = re.compile(r"(?i)(?:[ACGT] ?){8}")
_OF_A_MODEL = re.compile(r"\b(?:CI|OR|SE|B|β|[Bb]eta|[Cc]oef\w*|[Ee]stimate)\b")
_VAGUE = re.compile(r"(?:categorie|comparison|input|notation|classe|case|type|step|symbol|factor|statistic|term)s$")
_FOUND_THINGS = re.compile(r"(?:QTL|SNP|gene|protein|marker|compound|locus|loci|peak|site|localitie|sample|dataset)s?$")
_METRIC = re.compile(
    r"\b(?:(?:balanced|classification|test|top-\d|macro[ -]|micro[ -]) ?)?(?:accuracy|error rate|success rate|F1"
    r"|F_\{1\}"
    r"|AUROC|AUPRC|AUC|Dice|DSC|m?IoU|mAP|BLEU|PSNR|SSIM|R?MSE|MAE|NLL|log-likelihood|perplexity|Brier score|C-index)\b"
)
_AMONG_METRICS = re.compile(rf"{_METRIC.pattern}(?:,| and) [A-Z]|[A-Z}}](?:,|,? and) {_METRIC.pattern}")
_PREPOSITIONS = {
    "under": re.compile(r"treatment|condition|regime|scenario|setting"),
    "at": re.compile(r"stage|time|temperature|level|site|location|concentration|dose|depth|rate"),
    "in": re.compile(r"year|season|group|region|countr|tissue|population"),
    "on": re.compile(r"data ?sets|tasks|environments|benchmarks"),
}
# What the heads alone show a table to be.
_KINDS = {
    "analysis of variance": r"(?i)sum of squares|mean squares?|sources? of varia|(?-i:\bSS\b.*\bMS\b)",
    "hyperparameters": r"(?i)hyper-?param",
    "odds ratios": r"(?:\b[aAC]?OR\b|[Oo]dds [Rr]atio).*\bCI\b",
    "hazard ratios": r"(?:\ba?HR\b(?! ?\((?!9))|[Hh]azard [Rr]atio).*\bCI\b",
    "descriptive statistics": r"(?i)^(?=.*\bmean\b)(?=.*\b(?:min|minimum|range)\b)(?=.*\b(?:sd|std|cv|standard)\b)",
    "statistics of the datasets": r"(?i)^data ?sets? (?!.*(?:acc|auc|err|time|f1)).*(?:#|number of|no\. of)",
    "NMR data": r"δ.*(?:\bJ\b.*Hz|ppm|HMBC)",
}


class Axis(NamedTuple):
    """A row of heads, or a column of names."""

    is_across: bool
    plural: str  # what its members are
    members: list[str]
    size: int  # in cells
    is_whole: bool  # no member was left out
    is_measured: bool  # they are quantities, and not the things that are measured


class Description:
    """`mentions` cite the table, and `near` are the sentences around them."""

    def __init__(
        self, evidence: Evidence, names: Names, index: PaperIndex, mentions: Sequence[str], near: Sequence[str]
    ) -> None:
        self._evidence, self._names, self._index, self._mentions, self._near = evidence, names, index, mentions, near
        found = [*((True, "", cells) for cells in names.levels), *((False, *stub) for stub in names.stubs)]
        self.axes = [axis for each in found if (axis := self._axis(*each)).members]

    def openings(self) -> Iterator[Phrase]:
        """What is tabulated."""
        if kinds := [*self._kinds()]:
            yield from (Phrase(kind, "kind", {}) for kind in kinds)
            return
        rows = next((axis for axis in self.axes if not axis.is_across), None)
        if self.measures and not self._names.is_of_words:
            yield Phrase(self.measures, "measures", {})
            if rows and _TREATMENTS.search(rows.plural):
                yield Phrase(f"effect of different {rows.plural} on {self.measures}", "effect", {})
        elif self.metric:
            yield Phrase(self.metric, "measures", {"of_text": 1.0})
        elif self._names.has_numbers:
            yield Phrase("results", "results", {})
        if self._names.has_numbers and (methods := next(filter(self._compared, self.axes), None)):
            what = self.measures or self.metric
            yield Phrase(
                f"comparison of {self._compared(methods)}{f' in terms of {what}' * bool(what)}", "comparison", {}
            )
        heads = self.axes[0].members if self.axes and self.axes[0].is_across else []
        if self._names.is_of_words and len(self._names.levels) == 1 and spelt_list(heads):
            yield Phrase(spelt_list(heads), "heads", {})
        if rows and rows.plural and not (rows.is_measured or _VAGUE.search(rows.plural)):
            listed = spelt_list(heads, "details") if len(self._names.levels) == 1 else ""
            if listed and (self._names.is_of_words or _FOUND_THINGS.search(rows.plural)):
                text = f"{rows.plural} with their {listed}"
                yield Phrase(f"list of the {text}" if self._names.is_of_words else text, "listing", {})

    def bare_names(self) -> Iterator[Phrase]:
        """For a table of which nothing else is known."""
        lists = (spelt_list(axis.members) for axis in self.axes if len(axis.members) > 1)
        yield from (Phrase(f"data on {each}", "heads", {}) for each in lists if each)

    def conditions(self) -> Iterator[Phrase]:
        """Of what, and where."""
        if self.measures:
            yield Phrase(f"for {self.measures}", "of measures", {}, follows=frozenset(["kind"]))
        for axis in (axis for axis in self.axes if not axis.is_measured and len(axis.members) > 1):
            are_alike = not any(map(is_a_quantity, axis.members))  # or "on CIFAR, SVHN and accuracy"
            few = spelt_list(axis.members) if len(axis.members) <= _MOST_GROUPS and are_alike else ""
            if few and all(map(YEAR.fullmatch, axis.members)):
                yield Phrase(f"in {few}", "years", {})
            elif not self._names.is_of_words:
                yield from self._groups(axis, few)

    @cached_property
    def near_terms(self) -> set[str]:
        return set(self._index.terms_in(self._near))

    @cached_property
    def measured(self) -> Axis | None:
        return next((axis for axis in self.axes if axis.is_measured and spelt_list(axis.members, "any")), None)

    @cached_property
    def measures(self) -> str:
        if not (axis := self.measured):
            return ""
        return self.spelt_out(spelt_list(axis.members, axis.plural if _MEASURES.fullmatch(axis.plural) else "measures"))

    def spelt_out(self, text: str) -> str:
        """With what its abbreviations stand for, unless they are many."""
        notes, said = " ".join(self._evidence.notes), self._evidence.first_sentence or ""

        def in_full(short: re.Match[str]) -> str:
            noted = re.search(rf"\b{short[0]} ?[,:=] ((?:[\w-]+ ){{0,4}}[a-z]{{3,}})(?: \(.*?\))?(?:[;,.]|$)", notes)
            found = spelling_of(short[0], self._index) or (noted and noted.groups())
            is_known = not found or short[0] in said or found[0].lower() in text.lower()
            return f"{in_running_case(found[0], self._index)} ({short[0]})" if found and not is_known else short[0]

        return _ABBREVIATION.sub(in_full, text) if len(_ABBREVIATION.findall(text)) <= _MOST_GROUPS else text

    @cached_property
    def metric(self) -> str:
        """Of a table of bare numbers, where the text about it names just one."""
        is_named = any(direction_in(name) for axis in self.axes for name in axis.members)
        is_named = is_named or bool(direction_in(self._evidence.first_sentence or ""))
        if self.measured or is_named or self._names.is_of_words or not self._names.has_decimals:
            return ""
        compares = self._evidence.bold or any(_METHODS.fullmatch(axis.plural) for axis in self.axes)
        mentions = [own_part(sentence, self._evidence.label) for sentence in self._mentions]
        for sentences, least in ((mentions, 1), (self._near if compares else (), 2)):
            if found := Counter(name for sentence in sentences for name in _METRIC.findall(sentence)):
                # "Accuracy" is also a plain word, and a paper can speak of it over a table of errors.
                is_other = re.search(r"\berrors?\b", " ".join(self._mentions)) and "accuracy" in found
                is_other = is_other or any(map(_AMONG_METRICS.search, sentences))
                is_one = not is_other and len({name.split()[-1] for name in found}) == 1 and found.total() >= least
                return min(found, key=len) if is_one else ""
        return ""

    def _axis(self, is_across: bool, head: str, cells: Sequence[str]) -> Axis:
        count, cells, head = len(cells), cells[:_MOST_MEMBERS], in_running_case(bare(head), self._index)
        members = members_of(cells, self._index)
        own = [cell for cell in cells if is_a_quantity(cell)]
        quantities = members_of(own, self._index)
        is_of_methods = _METHODS.fullmatch(head) or any(map(_NAMES_A_METHOD.search, cells))
        is_measured = bool(_MEASURES.fullmatch(head)) or (len(quantities) > 0.4 * len(members) and not plural_of(head))
        # One quantity among many statistics is not what a table is about.
        is_measured = is_measured and not is_of_methods and (len(members) > 1 or len(cells) < 3)
        is_measured = is_measured and not (is_across and self._names_the_settings(cells))
        if is_measured and is_across:  # the others are often further columns of names
            members = [name for name in members if name in quantities or not name.islower()]
        plural = plural_of(head)
        is_a_kind = is_of_methods or is_measured or self._is_written(plural)
        return Axis(
            is_across,
            plural * bool(is_a_kind) or "methods" * bool(is_of_methods),
            members,
            count,
            len(members) == len(cells),
            is_measured,
        )

    def _names_the_settings(self, heads: Sequence[str]) -> bool:
        """As "Storage time" does, over columns that are headed 0, 3 and 6."""
        return len(heads) == 1 < len(self._names.levels) and all(each[0].isdigit() for each in self._names.levels[-1])

    def _is_written(self, plural: str) -> bool:
        """Whether the paper speaks of several of them. "Description" heads a column, and names no kind of thing."""
        last = plural.rpartition(" ")[2]
        return len(self._index.sentences) < _WHOLE_PAPER or self._index.times_written(last) > 0

    def _compared(self, axis: Axis) -> str:
        """Its members, if they are methods."""
        if not _METHODS.fullmatch(axis.plural) or len(axis.members) < 2:
            return ""
        few = spelt_list(axis.members) if len(axis.members) < _MOST_GROUPS else ""
        if few and "ours" not in few.lower():
            return few
        ours = own_method(axis.members, self._evidence, self._index) or ""
        ours = "our method" if JUST_OURS.fullmatch(ours) else ours * (len(ours.split()) == 1)
        return f"{ours} and other {axis.plural}" if ours else f"different {axis.plural}"

    def _groups(self, axis: Axis, few: str) -> Iterator[Phrase]:
        of_measures = frozenset(["measures"])
        word = next((word for word, nouns in _PREPOSITIONS.items() if nouns.search(axis.plural)), "")
        if who := self._compared(axis):
            yield Phrase(f"of {who}", "of stub", {}, follows=of_measures | {"results"})
            yield Phrase(f"for {who}", "of stub", {})
        elif few and (own := preposition_before(axis.members, self._index)):
            cues = {"is_across": float(axis.is_across)}
            yield from [Phrase(f"of {few}", "groups", {}, follows=of_measures)] * (own == "of" and not word)
            yield Phrase(f"{word or own.replace('of', 'for')} {few}", "groups", cues)
        elif axis.plural and not _VAGUE.search(axis.plural):
            for kind in kinds_named(axis.plural, axis.size, self._index, self._evidence.paper_title or ""):
                yield Phrase(f"{word or 'for'} {kind}", "of stub", {})
                yield from [Phrase(f"of {kind}", "of stub", {}, follows=of_measures)] * (not word)

    def _kinds(self) -> Iterator[str]:
        heads = [cell for level in self._names.levels for cell in level]
        text, rows = " ".join([*(head for head, _ in self._names.stubs), *heads]), self._names.stubs[:1]
        yield from (kind for kind, pattern in _KINDS.items() if re.search(pattern, text))
        names = {bare(name) for _, own in rows for name in own}
        said, first_rows = " ".join([*self._mentions, *self._evidence.notes]), self._evidence.rows[:6]
        if re.search(r"(?i)primer|forward", text) and any(_BASES.search(cell) for row in first_rows for cell in row):
            yield "sequences of the primers used in this study"
        if len(names & set(map(bare, heads))) > max(2, 0.7 * len(heads)) and re.search("(?i)correlat", said):
            yield "correlation coefficients"
        if re.search("(?i)confusion matri", said) and self._names.has_numbers:
            yield "confusion matrix"
        if any(re.fullmatch(r"\(?Intercept\)?", name) for _, own in rows for name in own) and _OF_A_MODEL.search(text):
            yield "estimated coefficients of the model"
        if names & {"Age", "Mean age"} and names & {"Sex", "Gender", "Male", "Female"} and not _OF_A_MODEL.search(text):
            yield "characteristics of the participants"
