"""What passes along the pipes: a length, then a pickle."""

import pickle

HEAD = 8  # bytes that give a message's length


def framed(content: object) -> bytes:
    pickled = pickle.dumps(content)
    return len(pickled).to_bytes(HEAD) + pickled
