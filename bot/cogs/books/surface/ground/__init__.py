"""`/ground`, and `/vehicle drive`: moving and fighting on a surface."""
