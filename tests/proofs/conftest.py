from tests.proofs.alt_text import kept_alt_text

__all__ = ["kept_alt_text"]
