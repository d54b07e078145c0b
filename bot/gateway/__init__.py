"""The Discord side of the shared mechanisms: the command tree, the button router and the reply path."""
