"""Exports, as the programs that they are meant for read them."""

import csv

from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.dataset.examples import Training
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.intake.importing import import_paths
from tests.support import record, write_records


def test_trl_takes_the_messages_in_the_documented_way(empty_project, tmp_path):
    from datasets import load_dataset
    from transformers import AutoTokenizer
    from trl import maybe_apply_chat_template

    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", record(label="Table 1"))])
    export(empty_project, tmp_path / "train.jsonl", ExportOptions(training=Training(RECIPES["best"], messages=True)))
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    chats = load_dataset("json", data_files=str(tmp_path / "train.jsonl"), split="train", cache_dir=tmp_path)
    (chat,) = chats.select_columns("messages")
    assert "assistant\nHigher is better." in maybe_apply_chat_template(chat, tokenizer)["text"]


def test_csv_for_excel_has_a_byte_order_mark_and_plain_csv_has_none(empty_project, tmp_path):
    rows = [["Pot", "Time"], ["Tin", "3 ± 1"]]
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", record(rows=rows))])
    for form in ("csv", "csv-excel"):
        export(empty_project, tmp_path / form, ExportOptions(), form)
    plain, marked = ((tmp_path / form / "t1.csv").read_bytes() for form in ("csv", "csv-excel"))
    assert (marked, [*csv.reader(plain.decode().splitlines())]) == (b"\xef\xbb\xbf" + plain, rows)
