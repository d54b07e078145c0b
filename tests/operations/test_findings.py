"""What `astrogator doctor` can tell, offline, of the bot's dealings with Discord."""

from contextlib import closing

import pytest

from bot.doctor import examine
from bot.settings import Settings
from data.store import servers
from data.store.database import open_database


@pytest.fixture
def conn(tmp_path):
    with closing(open_database(tmp_path / "bot.db")) as conn:
        yield conn


@pytest.fixture
def doctor(tmp_path):
    settings = Settings(_env_file=None, astrogator_db=tmp_path / "bot.db")
    return lambda: "\n".join(finding.text for finding in examine(settings))


def test_it_says_when_an_absent_servers_data_will_go(conn, doctor):
    for server in (1, 2, 3):
        servers.create(conn, server)
    assert "erased" not in doctor()
    servers.mark(conn, [1], 86_400)
    servers.mark(conn, [2], 9 * 86_400)
    assert "no member: 2." in doctor() and "erased on 1970-02-01" in doctor()
