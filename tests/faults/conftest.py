from tests.harness.hosted import bot, local_bot, remote, shared_bot  # noqa: F401
