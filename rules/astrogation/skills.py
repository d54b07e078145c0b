"""This book's skills. Piloting is in `rules.space.crew`, since every book's hazards call for it."""

from rules.space.crew import Skill

ASTROGATION = Skill("astrogation", "Astrogation", "astrogator", 1, 60, "astrogation")
NAVIGATION = Skill("navigation", "Navigation", "navigator", 1, 60, "navigation")
ENGINEER = Skill("engineer", "Engineer", "engineer", 1, 60, "engineering")
