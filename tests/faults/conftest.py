from tests.harness.hosted import bot, remote, shared_bot  # noqa: F401
