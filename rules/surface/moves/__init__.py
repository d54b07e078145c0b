"""Everything that a ship or a vehicle can do near the ground. Each move takes the `Tables` to play by."""
