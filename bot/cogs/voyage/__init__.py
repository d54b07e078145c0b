"""`/go`: a whole voyage, flown as the books' ordinary commands."""
