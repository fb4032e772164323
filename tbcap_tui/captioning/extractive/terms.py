"""The words of a text that carry its subject."""

from tbcap_tui.captioning.inputs.bm25 import words

FUNCTION_WORDS = frozenset(
    words("""
    a about above after all also an and any are as at be been being below between both but by can could did do does
    each for from had has have here how however if in into is it its may more most no not of on one only or other our
    over same should since so some such than that the their them then there these they this those through thus to
    under us use used using very was we well were what when where whether which while who will with would table
    """)
)


def terms(text: str) -> list[str]:
    """Without function words, and with plurals as singulars."""
    return [
        word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word
        for word in words(text)
        if word not in FUNCTION_WORDS
    ]
