"""This book's side of `/route` and the star map."""
