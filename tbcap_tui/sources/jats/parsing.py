"""Bytes to the `article` element. Nothing is fetched, and no DTD or outside entity is loaded."""

import codecs
import re
from functools import cache
from itertools import islice

from lxml import etree

from tbcap_tui.errors import NotAPaper, TbcapError
from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources.markup.inline import Element, name_of
from tbcap_tui.sources.markup.limits import PastLimit, check_size, too_deep, too_long

LONGEST_ENTITY, MOST_ENTITIES = 200, 10_000
_HEAD = 2**16
_ROOTS = ("article", "pmc-articleset", "OAI-PMH")
_FIRST_TAG = re.compile(rb"<!--.*?(?:-->|\Z)|<!ENTITY[^>]*>?|<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)", re.S)
_SIGN_OF_JATS = re.compile(rb"<(?:\w+:)?front\b|dtd-version|JATS|//NLM//")
_NAMED = re.compile(rb"&(?!#|amp;|lt;|gt;|quot;|apos;)")
_ENTITY = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&([A-Za-z][\w.]{0,40});", re.S)
_UNDECLARED_PREFIX = {"NS_ERR_UNDEFINED_NAMESPACE"}
_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"


def parse(data: bytes, where: str) -> tuple[Element, str]:
    """The article, with no namespace on JATS's own tags, and all of the file's text."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    data = data.decode("utf-16", "replace").encode() if is_wide else data
    first = next((found[1] for found in _FIRST_TAG.finditer(data[:_HEAD]) if found[1]), b"").decode()
    not_a_paper = NotAPaper(f"{where}: this XML is not a JATS article.")
    if first not in _ROOTS and (first or not _SIGN_OF_JATS.search(data[:_HEAD])):
        raise not_a_paper
    check_size(data)
    has_entities = bool(_NAMED.search(data))
    try:
        root = _tree(_ENTITY.sub(_as_numbers, data) if has_entities else data, "utf-8" if is_wide else None)
    except etree.XMLSyntaxError as error:
        if first != "pmc-articleset" and not _SIGN_OF_JATS.search(data[:_HEAD]):
            raise not_a_paper from None
        raise _explained(error, where) from None
    if has_entities:
        _spell_entities(root)
    if root.tag not in ("article", "pmc-articleset"):
        _drop_namespaces(root)
    articles = [
        each for each in root.iter("article") if each.find("front") is not None or each.find("body") is not None
    ]
    if not articles:
        raise not_a_paper
    if len(articles) > 1:
        raise TbcapError(
            f"{where}:{articles[1].sourceline}: the file holds {len(articles)} articles. Give each a file of its own."
        )
    return articles[0], etree.tostring(root, method="text", encoding="unicode")


def _tree(data: bytes, encoding: str | None, *, recover: bool = False) -> Element:
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        recover=recover,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError:
        # Older files leave it to their DTD to declare the prefixes `mml` and `xlink`.
        if recover or {error.type_name for error in parser.error_log.filter_from_errors()} != _UNDECLARED_PREFIX:
            raise
        root = _tree(data, encoding, recover=True)
        _drop_namespaces(root)
    return root


def _explained(error: etree.XMLSyntaxError, where: str) -> Exception:
    cause = re.sub(r",? line \d+, column \d+$", "", " ".join(error.msg.split()))
    if "depth in document" in cause:
        return too_deep(error.lineno)
    if re.search("amplification|entity reference loop|entity nesting", cause):
        return PastLimit(error.lineno, "its entities grow to many times the file's size")
    if re.search("XML_PARSE_HUGE|too long|huge", cause):
        return too_long(error.lineno)
    return TbcapError(f"{where}:{error.lineno or 1}: the XML is damaged or cut short ({cause}). Download it again.")


def _drop_namespaces(root: Element) -> None:
    for element in root.iter(etree.Element):
        element.tag = name_of(element)


@cache
def _characters() -> dict[str, str]:
    """HTML has all of the DTD's names but those of Greek text, such as `agr`."""
    from html.entities import html5

    small = {f"{name}gr": chr(ord("α") + at) for at, name in enumerate(_GREEK.split())}
    capital = {f"{name[:-2].upper()}gr": letter.upper() for name, letter in small.items()}
    return {name[:-1]: text for name, text in html5.items() if name.endswith(";")} | small | capital


def _as_numbers(found: re.Match[bytes]) -> bytes:
    text = found[1] and _characters().get(found[1].decode().removeprefix("b."))
    return b"".join(b"&#%d;" % ord(letter) for letter in text) if text else found[0]


def _spell_entities(root: Element) -> None:
    """One that the file itself declares as a short text becomes that. Any other is a character that is unknown."""
    subset = root.getroottree().docinfo.internalDTD
    declared = {each.name: each.content or UNKNOWN for each in subset.iterentities()} if subset is not None else {}
    for count, entity in enumerate([*islice(root.iter(etree.Entity), MOST_ENTITIES + 1)]):
        text, parent = declared.get((entity.text or "").strip("&;"), UNKNOWN), entity.getparent()
        assert parent is not None
        if len(text) > LONGEST_ENTITY:
            raise PastLimit(parent.sourceline, f"an entity has more than {LONGEST_ENTITY} characters")
        if count == MOST_ENTITIES:
            raise PastLimit(parent.sourceline, f"it uses entities of its own more than {MOST_ENTITIES:,} times")
        stand_in = etree.Element("entity")
        stand_in.text, stand_in.tail = UNKNOWN if re.search(r"<|&\S+;", text) else text, entity.tail
        parent.replace(entity, stand_in)
    etree.strip_tags(root, "entity")
