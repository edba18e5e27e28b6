"""The front page's median time, idle and beside clients that keep the server waiting. Needs `wrk`."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests

from benchmarks.harness import build_index, load, peak_megabytes
from tests.deployment.editor import Editor
from tests.processes import Site, password_in
from tests.site.slow_clients import slow_download, stalled_post

# Enough agents that the bodies do not fit in a socket's buffers.
AGENTS, CLIENTS, ROUNDS, CRAWLERS = 300, 200, 3, 32


def median_seconds(root: str) -> float:
    with requests.Session() as reader:
        return statistics.median(reader.get(root).elapsed.total_seconds() for _ in range(200))


def publish_as_editor(site: Site, root: str) -> float:
    began, editor = time.monotonic(), Editor(root)
    password = password_in(site.run("reset_sign_in", "editor").stdout)
    editor.submit("/admin/login/", username="editor", password=password, next="/admin/")
    agent = editor.grade_and_publish()
    leader = requests.get(f"{root}/api/v1/scores").json()["agents"][0]
    if (leader["name"], leader["overall"]) != (agent, 100):
        raise SystemExit("The editor's evaluation is not on the site.")
    return time.monotonic() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        build_index(site, AGENTS, editions=1)
        root, slow, crawled = site.serve("--workers", 2), [], []
        for number in range(1, ROUNDS + 1):
            idle = median_seconds(root)
            with ExitStack() as clients:
                for download in [clients.enter_context(slow_download(root)) for _ in range(CLIENTS)]:
                    download.recv(1)
                for _ in range(CLIENTS):
                    clients.enter_context(stalled_post(root))
                slow.append(median_seconds(root) / idle)
                if number == ROUNDS:
                    print(
                        f"An editor signed in, graded and published in {publish_as_editor(site, root):.1f} s"
                    )
        # Last, since the server goes on making a crawler's pages after it has left.
        for _ in range(ROUNDS):
            with ThreadPoolExecutor() as pool:
                pool.submit(load, f"{root}/ledger/", CRAWLERS, 8)
                time.sleep(1)
                crawled.append(median_seconds(root) / idle)
        for beside, ratios in ((f"{2 * CLIENTS} slow clients", slow), (f"{CRAWLERS} crawlers", crawled)):
            print(
                f"Beside {beside}: {statistics.median(ratios):.2f} × ({min(ratios):.2f} to {max(ratios):.2f})"
            )
        print(f"A worker's peak: {peak_megabytes(site.processes[0]):.0f} MB")


if __name__ == "__main__":
    main()
