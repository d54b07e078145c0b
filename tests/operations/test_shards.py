import asyncio
import signal

from tests.faults.whole import assert_whole
from tests.harness.hosted import HOSTED
from tests.harness.process import Bot, hosting, until
from tests.harness.remote import JUMP, Remote

pytestmark = HOSTED


async def test_two_processes_share_a_new_database_and_each_keeps_to_its_own_servers(tmp_path):
    async with hosting(tmp_path, SHARD_COUNT="2", SHARD_IDS="0") as even:
        odd = Bot(even.discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="1")
        remotes = [Remote(even) for _ in range(4)]
        try:
            await asyncio.gather(even.start(), odd.start())
            sessions = even.discord.gateway.sessions
            assert [[sessions[n].holds(r.server.id) for r in remotes].count(True) for n in (0, 1)] == [2, 2]
            await asyncio.gather(*(remote.set_up() for remote in remotes))
            await asyncio.gather(*(remote.must("ann", JUMP) for remote in remotes * 11))
            for remote in remotes:
                assert_whole(remote, 11)
            leaver = next(remote for remote in remotes if sessions[0].holds(remote.server.id))
            assert await asyncio.gather(even.stop(), odd.stop()) == [0, 0]
        finally:
            if odd.running:
                await odd.stop(signal.SIGKILL)

        leaver.server.joined = False
        await even.start()
        gone = await until(
            lambda: leaver.saved("SELECT server FROM campaign WHERE left_at NOTNULL"), "the roll call"
        )
        assert gone == [leaver.server.id]
        assert " ERROR " not in even.output + odd.output
