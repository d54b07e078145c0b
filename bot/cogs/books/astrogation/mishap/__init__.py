"""`/cloud` and `/evade`: getting out of trouble."""
