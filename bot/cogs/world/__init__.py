"""`/world`: all that is known of a planet, moon or station."""
