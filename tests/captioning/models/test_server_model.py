import pytest

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.models.messages import Job, ModelChoice
from tbcap_tui.captioning.models.server import ServerModel
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.curation.drafting.generating import generate_for_accepted
from tbcap_tui.errors import Cancelled, TbcapError
from tests.captioning.chat_server import BREAK_OFF, SILENCE, Refusal, chat_server
from tests.support import PASSING, accept, records

KEY = "made-up-key"


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("TBCAP_API_KEY", KEY)


def ask(server, prompts=1, timeout=30):
    answers = []
    job = Job((Prompt("a table", (), "First.", instructed=True),) * prompts, 8)
    ServerModel(ModelChoice("served", "fast", server.url, timeout), answers.append).answer(job)
    return [getattr(answer.outcome, "text", answer.outcome) for answer in answers]


def test_a_reply_streams_and_the_key_is_sent_but_never_stored(evidence, cache):
    texts = []
    with chat_server("Spans reach 77 m.") as server, Captioner(cache) as captioner:
        recipe = make_recipe("best", model="served", server=server.url)
        generated = captioner.caption(evidence, recipe, ["The hidden reference."], on_text=texts.append)
    [request] = server.requests
    assert (request["path"], request["model"], request["temperature"]) == ("/v1/chat/completions", "served", 0)
    assert request["authorization"] == f"Bearer {KEY}"
    assert request["messages"] == [{"role": "user", "content": generated.input}]
    assert "hidden" not in generated.input
    assert texts[:2] == ["Spans", "Spans reach"]
    assert (generated.text, generated.unsupported_numbers) == ("Spans reach 77 m.", ("77",))
    assert KEY not in f"{generated} {cache}"


def test_a_silent_server_can_be_cancelled(evidence):
    with chat_server(SILENCE) as server, pytest.raises(Cancelled):
        recipe = make_recipe("best", model="served", server=server.url)
        Captioner().caption(evidence, recipe, cancelled=lambda: bool(server.requests))


def test_an_openai_key_is_not_sent_to_another_server(monkeypatch):
    monkeypatch.delenv("TBCAP_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with chat_server("Text.") as server:
        ask(server)
    assert KEY not in server.requests[0]["authorization"]


def test_busy_failed_and_empty_replies_are_tried_again():
    with chat_server(429, 503, "", "At last.") as server:
        assert ask(server) == ["At last."]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (["", ""], "empty reply"),
        ([BREAK_OFF], "broke off"),
        ([400], "Not for Bearer ***"),
        ([[{"delta": {"content": "Half"}, "finish_reason": "content_filter"}]], "content filter"),
        ([[{"delta": {"reasoning_content": "Hm"}, "finish_reason": "stop"}]], "--max-new-tokens"),
        (["<think> Hm, the"], "--max-new-tokens"),
        (["<seed:think> The table"], "--max-new-tokens"),
        (["<|channel|>analysis<|message|> The table"], "--max-new-tokens"),
        ([[{"delta": {"content": "Half"}}, {"error": {"message": "Gone", "code": 400}}]], "broke off its reply: Gone"),
    ],
)
def test_one_prompt_can_fail_alone(script, message):
    with chat_server(*script, "Text.") as server:
        failed, answered = ask(server, prompts=2)
    assert message in failed
    assert answered == "Text."


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (429, "still busy"),
        (401, "TBCAP_API_KEY"),
        (404, "no model served"),
        (500, "failed"),
        (403, "does not allow"),
        (Refusal(429, "insufficient_quota"), "used up its quota"),
        (Refusal(429, "later", "7200"), "wait of 2.0 h"),
    ],
)
def test_a_server_that_cannot_be_used_gives_a_message(reply, message):
    with chat_server(reply) as server, pytest.raises(TbcapError, match=message) as raised:
        ask(server)
    assert KEY not in str(raised.value)


@pytest.fixture
def no_retries(monkeypatch):
    monkeypatch.setattr("tbcap_tui.captioning.models.server._RETRIES", 0)


def test_a_time_out_gives_a_message(no_retries):
    with chat_server(SILENCE) as server, pytest.raises(TbcapError, match=r"silent for 0\.1 seconds"):
        ask(server, timeout=0.1)


def test_a_stopped_server_gives_a_message(no_retries):
    with chat_server("Text.") as server:
        pass
    with pytest.raises(TbcapError, match="Cannot reach"):
        ask(server)


@pytest.mark.parametrize(
    "reply",
    ["<think> Hm. </think> Text.", "Hm. </think> Text.", "<|channel|>analysis Hm. <|channel|>final<|message|>Text."],
)
def test_a_thought_is_no_part_of_the_caption(reply):
    with chat_server(reply) as server:
        assert ask(server) == ["Text."]


def test_settings_that_a_reasoning_model_refuses_are_changed_once():
    refusals = (
        Refusal(400, "'max_tokens' is unsupported: use 'max_completion_tokens'"),
        Refusal(400, "'temperature' is 1"),
    )
    with chat_server(*refusals, "Text.") as server:
        assert ask(server, prompts=2) == ["Text."] * 2
    assert (len(server.requests), server.requests[-1]["max_completion_tokens"]) == (4, 8)
    assert not server.requests[-1].keys() & {"max_tokens", "temperature"}


def test_no_setting_for_openai_reaches_another_server(monkeypatch):
    for name in ("ORG_ID", "PROJECT_ID", "CUSTOM_HEADERS"):
        monkeypatch.setenv(f"OPENAI_{name}", "X-Private: private")
    with chat_server("Text.") as server:
        ask(server)
    assert "private" not in server.requests[0]["headers"].lower()


def test_redo_asks_again_and_replaces_the_cached_caption(project):
    accept(project, PASSING)
    with chat_server("Old.", "New.") as server:
        for redo, text in ((False, "Old."), (False, "Old."), (True, "New."), (False, "New.")):
            with Captioner(project.outputs, redo=redo) as captioner:
                generate_for_accepted(project, make_recipe("best", model="served", server=server.url), captioner)
            assert [draft["text"] for draft in records(project)[0]["generated"]] == [text]


def chunks(content, ending):
    return [{"delta": {"content": content}, "finish_reason": None}, {"delta": {}, "finish_reason": ending}]


@pytest.mark.parametrize("ending", ["abort", "error", "insufficient_system_resource", "network_error"])
def test_a_reply_that_the_server_broke_off_is_no_caption(ending):
    with chat_server(chunks("Spans of", ending), "Spans.") as server:
        assert ask(server, 2) == [f"{server.url} broke off its reply ({ending}).", "Spans."]


def test_a_thought_that_the_template_opened_and_the_limit_cut_is_no_caption():
    script = [
        chunks("Okay, the user wants a caption, so", "length"),
        chunks("The spans are long. They", "length"),
        chunks("Spans, then.</think> Spans.", "stop"),
        chunks("The rows are bridges, and", "length"),
    ]
    with chat_server(*script) as server:
        first, cut, whole, last = ask(server, 4)
    assert ("on reasoning" in first, cut, whole, "on reasoning" in last) == (
        True,
        "The spans are long. They",
        "Spans.",
        True,
    )


@pytest.mark.parametrize("ending", ["stop", "STOP", "eos", "length", "max_tokens"])
def test_a_caption_can_speak_of_a_user(ending):
    with chat_server(chunks("Ratings that the user gave.", ending)) as server:
        assert ask(server) == ["Ratings that the user gave."]


def test_content_can_be_a_list_of_parts():
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}, {"type": "text", "text": "Spans."}]
    with chat_server(chunks(parts, "stop")) as server:
        assert ask(server) == ["Spans."]


@pytest.mark.parametrize("status", [413, 422])
def test_a_refusal_of_one_prompt_does_not_stop_the_run(status):
    with chat_server(status, "Spans.") as server:
        refused, written = ask(server, 2)
    assert ("refused the request" in refused, written) == (True, "Spans.")


@pytest.mark.parametrize(("seconds", "is_long"), [("90", False), ("120", False), ("121", True)])
def test_only_a_wait_that_the_client_does_not_honour_is_called_long(monkeypatch, seconds, is_long):
    monkeypatch.setattr("tbcap_tui.captioning.models.server._RETRIES", 0)
    with chat_server(Refusal(429, "later", seconds)) as server, pytest.raises(TbcapError) as raised:
        ask(server)
    assert ("asks for a wait" in str(raised.value)) == is_long
