"""`/school`: the astrogation schools."""
