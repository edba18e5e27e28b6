import threading

import pytest

from tests.factories import make_evaluation, make_version
from tests.file_host.hosting import Host


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path / "www")
    with host.server as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield host
        server.shutdown()


@pytest.fixture
def ada(db):
    return make_evaluation("Ada", "YN", make_version(axes=1))
