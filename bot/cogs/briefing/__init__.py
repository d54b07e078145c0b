"""`/gm briefing` and `/recap`: what has happened since someone last asked."""
