import asyncio

from data.store.lanes import HALF_LIFE_SECONDS, Lane


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


async def served(lane, clock, jobs):
    """The order in which these (tenant, seconds) get their turns."""
    order = []

    async def job(tenant, seconds):
        async with lane.turn(tenant):
            await asyncio.sleep(0)
            order.append(tenant)
            clock.now += seconds

    await asyncio.gather(*(job(*each) for each in jobs))
    return order


async def test_a_latecomer_waits_for_one_job_and_not_for_the_queue():
    clock = Clock()
    assert await served(Lane(1, clock), clock, [(1, 1)] * 4 + [(2, 1)]) == [1, 2, 1, 1, 1]


async def test_time_is_shared_out_and_not_turns():
    clock = Clock()
    order = await served(Lane(1, clock), clock, [(1, 1)] * 2 + [(2, 0.01)] * 5)
    assert order == [1, 2, 2, 2, 2, 2, 1]


async def test_a_charge_fades():
    clock = Clock()
    lane = Lane(1, clock)
    await served(lane, clock, [(1, 4)])
    clock.now += 2 * HALF_LIFE_SECONDS
    assert (lane.charge(1), lane.charge(2)) == (1, 0)


async def test_a_tenant_has_one_place_however_many_are_free():
    lane, inside, most = Lane(5), [], []

    async def job(tenant):
        async with lane.turn(tenant):
            inside.append(tenant)
            await asyncio.sleep(0)
            most.append((inside.count(1), len(inside)))
            inside.remove(tenant)

    await asyncio.gather(*map(job, [1, 1, 1, 2]))
    assert max(most) == (1, 2)


async def test_a_cancelled_wait_gives_up_its_place():
    lane = Lane(1)

    async def job():
        async with lane.turn(2):
            return "ran"

    async with lane.turn(1):
        early, late, last = (asyncio.create_task(job()) for _ in range(3))
        await asyncio.sleep(0)
        early.cancel()
    late.cancel()  # it has just been given the place
    assert await asyncio.wait_for(last, 30) == "ran"
