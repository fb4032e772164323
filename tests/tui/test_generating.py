"""Generation in the app, with a real small model."""

from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.curation.drafting.drafts import save_recipe
from tbcap_tui.curation.edits.caption_edits import edit_caption
from tbcap_tui.curation.status import status
from tbcap_tui.curation.team.merging import merge
from tests.support import FEW_SENTENCES, PASSING, SPANNING, accept, accept_by_rule, edit, records, state_of
from tests.tui.driver import WIDE, running

SMALL_T5 = make_recipe("paper-t5", model="google-t5/t5-small")


async def test_g_drafts_for_the_page_just_accepted_while_review_goes_on(project):
    save_recipe(project, SMALL_T5)
    async with running(project, PASSING, WIDE) as app:
        await app.press("g")
        assert "Accept one with a" in app.text
        await app.press("a", "g", "r", "r")
        assert (app.page.name, "generating 1/1" in app.text) == (FEW_SENTENCES, True)
        await app.background_done()
        ((draft,),) = (each["generated"] for each in records(project))
        shown = " ".join(app.text.split())
        assert "Draft for 0000.00001 p2, table 1 · paper-t5 t5-small" in shown
        assert f"ROUGE-1:{draft['scores']['rouge1']:.3f}" in shown
        for text in (
            draft["text"],
            draft["retrieved"][0],
            draft["input"],
            state_of(project, PASSING).reading.captions[0].sentences[1],
        ):
            assert text[:30] in shown


async def test_the_offer_to_cancel_ends_with_the_draft(project):
    save_recipe(project, SMALL_T5)
    async with running(project, PASSING) as app:
        await app.press("a", "g")
        assert "esc cancels" in app.text
        await app.background_done()
        assert "cancels" not in app.text


async def test_cancelling_stores_nothing_and_the_next_draft_works(project):
    save_recipe(project, SMALL_T5)
    async with running(project, PASSING) as app:
        await app.press("a", "g", "escape")
        assert "Generation cancelled" in app.text
        await app.press("G", "r", "b", "down", "ctrl+u", "enter")
        await app.background_done()
    assert [draft["recipe"] for draft in records(project)[0]["generated"]] == ["best"]


async def test_a_model_that_cannot_be_had_gives_a_message(project, tmp_path):
    save_recipe(project, make_recipe("paper-t5", model=str(tmp_path)))
    async with running(project, PASSING) as app:
        await app.press("a", "g")
        await app.background_done()
        assert "✗ 0000.00001 p2, table 1:" in app.text
        await app.press("a")
    assert state_of(project, SPANNING).decision == "accepted"


async def test_one_sentence_gives_a_scored_whole_caption(project):
    edit(project, PASSING, edit_caption, 1, "Table 1", ["The five harbours."])
    async with running(project, PASSING) as app:
        await app.press("a", "g")
        await app.background_done()
        assert "ROUGE-1" in app.text
        assert "No score" not in app.text
    assert [draft["task"] for draft in records(project)[0]["generated"]] == ["whole"]


async def test_drafts_are_compared_retried_and_kept(project):
    accept(project, PASSING)
    caption = records(project)[0]["caption"]
    async with running(project, PASSING, WIDE) as app:
        await app.press("G", "g", "w")
        await app.background_done()
        assert any("1 best" in line and "2 best, whole caption" in line for line in app.lines)
        await app.press("p", "s", "space", "enter")
        await app.background_done()
        await app.press("k", "f7", ["My own words."], "ctrl+s")
        assert "kept: My own words." in app.text
    (out,) = records(project)
    first, whole, picked = out["generated"]
    assert (out["caption"], out["edited"], whole["task"], picked["kept"]) == (caption, False, "whole", "My own words.")
    assert picked["retrieved"] == first["retrieved"][1:]


async def test_the_whole_view_can_be_queued(project):
    accept_by_rule(project)
    async with running(project) as app:
        await app.press("ctrl+g", "y")
        await app.background_done()
    assert [len(each["generated"]) for each in records(project)] == [1] * 12


async def test_a_draft_shows_its_grounds_and_is_rated_with_one_key(project, copy_of_demo):
    def rating(of):
        return records(of)[0]["generated"][0]["rating"]

    async with running(project, PASSING, WIDE) as app:
        await app.press("a", "G", "g")
        await app.background_done()
        assert "paper: " in app.text
        await app.press("1")
        assert rating(project) == "keep"
        await app.press("3", "u")
    merge(other := copy_of_demo("second"), project.path)
    assert rating(project) == rating(other) == "keep"
    assert status(other)["ratings"] == {"best": {"rated": 1, "keep": 1, "edit": 0, "discard": 0}}
