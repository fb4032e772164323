import threading

from tbcap_tui import parallel


def test_a_node_with_many_cores_works_on_few_papers_at_once(monkeypatch):
    monkeypatch.setattr(parallel, "usable_cores", lambda: 64)
    full, threads = threading.Barrier(8, timeout=60), set()

    def work(number):
        threads.add(threading.get_ident())
        full.wait()
        return number

    assert [*parallel.ahead(work, range(8))] == [*range(8)]
    assert len(threads) == parallel.waiting_threads() == 8
