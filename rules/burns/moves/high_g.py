"""The crew's checks under a hard burn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from rules.burns.checks import ENDURANCE, PILOT, Edge, Thrown
from rules.burns.high_g import GM_DECIDES_G, HIGH_G, RULINGS, Harm, Ordeal, Strain, felt_g, lost_end
from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import applying
from rules.names import fold
from rules.odds import Odds
from rules.space.crew import CrewMember, Wanted
from rules.space.effects import Effect, Put
from rules.space.moves import Choices, Facts, Move, Result, Ruling
from rules.space.situation import Situation


@dataclass(frozen=True, slots=True)
class Endured:
    """One person's burn. `character` is their ref, if they have a sheet."""

    character: str | None
    ordeal: Ordeal
    harm: Harm
    rolls: tuple[Thrown, ...]
    earlier: Strain


@dataclass(frozen=True, kw_only=True)
class HardBurn(Result):
    """How each person came through."""

    placeless = True
    rulings = tuple(RULINGS)
    g: float
    people: tuple[Endured, ...]

    @staticmethod
    def of(g: float, people: Sequence[Endured], clock: float) -> "HardBurn":
        """With each person's harm recorded. From 16 G it is only a proposal."""
        others: dict[str, tuple[Effect, ...]] = {
            person.character: (Put(person.earlier.worsened(person.harm, clock, person.ordeal.hours)),)
            for person in people
            if person.character is not None and any(person.harm)
        }
        return HardBurn(
            g=g, people=tuple(people), others=others, mishap=people[0].ordeal.felt_g >= GM_DECIDES_G
        )

    @property
    def felt_g(self) -> float:
        """After suits and drugs."""
        return self.people[0].ordeal.felt_g

    @property
    def worst(self) -> Harm:
        """Of everyone's harm."""
        return reduce(Harm.worse, (person.harm for person in self.people))

    @property
    def facts(self) -> Facts:
        """The worst that anyone suffered."""
        penalty, unconscious, end_lost = self.worst
        return {"felt_g": self.felt_g, "penalty": penalty, "unconscious": unconscious, "end_lost": end_lost}

    def again(self, situation: Situation, dice: Dice, ruling: Ruling) -> "HardBurn":
        """A ruling stands for everyone. Without one it is the table's worst result, since nothing is rolled."""
        ruled = RULINGS[ruling.kind] if ruling.kind else None
        people = [
            replace(person, harm=ruled or person.ordeal.unrolled or person.harm) for person in self.people
        ]
        return HardBurn.of(self.g, people, situation.ship.clock)


Ordeals = list[tuple[CrewMember | None, Ordeal]]


@dataclass(frozen=True)
class EndureHighG(Move[Ordeals, HardBurn]):
    """END checks for one person or the whole crew. They take no time of their own."""

    g: float
    who: CrewMember | None = None  # else everyone aboard, or the actor's own character if an END DM is given
    crew: bool = False  # everyone, and a given END DM stands in for sheets that lack one
    suit: int = 0
    drugs: bool = False
    seat: bool = False
    minutes: float | None = None  # None is a single check
    modifier: int = 0
    edge: Edge | None = None

    @classmethod
    def candidates(cls, situation: Situation) -> Iterator[Choices]:
        """Any acceleration."""
        yield {"g": 1}

    def prepare(self, situation: Situation) -> Ordeals:
        """In order of name."""
        people = self._people(situation)
        return [(member, self._ordeal(situation, member, alone=len(people) == 1)) for member in people]

    def carry_out(self, plan: Ordeals, situation: Situation, dice: Dice) -> HardBurn:
        """Each person rolls all their checks before the next."""
        people = [
            Endured(member.ref if member else None, ordeal, *ordeal.endure(dice), _strain(member))
            for member, ordeal in plan
        ]
        return HardBurn.of(self.g, people, situation.ship.clock)

    def chances(self, plan: Ordeals) -> Odds[Harm]:
        """Of the worst that anyone suffers."""
        return reduce(
            lambda odds, more: odds.combine(more, Harm.worse), (ordeal.odds() for _, ordeal in plan)
        )

    def _people(self, situation: Situation) -> Sequence[CrewMember | None]:
        aboard = sorted(situation.crew, key=lambda member: fold(member.sort_name or member.name))
        if self.who:
            return [self.who]
        if self.crew and not aboard:
            raise Refusal(
                f"{situation.name} has no crew. Add one with /crew add, or give skill: for one person."
            )
        if self.crew or (aboard and ENDURANCE.key not in situation.skills):
            return aboard
        own = [member for member in aboard if member.own]
        return own if len(own) == 1 else [None]

    def _ordeal(self, situation: Situation, member: CrewMember | None, *, alone: bool) -> Ordeal:
        """In a whole crew, a given END DM is for the sheets that lack one, and a given Pilot level is the pilot's."""
        given = dict(situation.skills)
        if member and not alone and ENDURANCE.key in member.skills:
            given.pop(ENDURANCE.key, None)
        if not alone and member != situation.stations.get(PILOT.station):
            given.pop(PILOT.key, None)
        end, pilot = (situation.hand_of(member, skill, given.get(skill.key)) for skill in (ENDURANCE, PILOT))
        if end is None:
            whose = f"{member.name}'s" if member else "an"
            end = situation.suppose(Wanted(ENDURANCE._replace(label=f"{whose} {ENDURANCE.label}"), "skill"))
        hindrances = [hindrance for hindrance in end.hindrances if hindrance.name != HIGH_G]
        return Ordeal(
            label=ENDURANCE.label,
            end_dm=end.level,
            pilot=pilot.level if pilot and pilot.level >= 0 else None,  # below 0 is an unskilled DM
            felt_g=felt_g(self.g, self.suit, self.drugs),
            minutes=self.minutes,
            modifiers=applying(
                ("seat", int(self.seat)), ("modifier", self.modifier), *lost_end(member), *hindrances
            ),
            edge=self.edge,
            penalty=_strain(member).penalty_at(situation.ship.clock),
        )


def _strain(member: CrewMember | None) -> Strain:
    return member.part_or_stock(Strain) if member else Strain.stock()
