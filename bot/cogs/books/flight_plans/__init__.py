"""The flight-plans book: `/maneuver`, `/flightplan` and `/ship thrusters`."""
