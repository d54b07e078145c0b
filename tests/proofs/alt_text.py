"""The stand-in's messages keep a file's bytes but not its description. This fixture keeps that too."""

import pytest


@pytest.fixture
def kept_alt_text(rig, monkeypatch):
    review = rig.discord.state.review

    def keeping(message, body):
        if "attachments" in body:
            message.payload["alt"] = [attachment.get("description") for attachment in body["attachments"]]
        review(message, body)

    monkeypatch.setattr(rig.discord.state, "review", keeping)


def alt_text(message):
    return message.payload["alt"] if message.files else []
