"""Ships: their registry, their classes, and refuelling, repairs and waiting."""
