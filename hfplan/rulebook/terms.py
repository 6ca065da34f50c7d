"""The words in which the rulebooks differ. A message takes them from its edition's `terms`."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Terms:
    """The defaults are HF4's. Each is written as it stands in the middle of a sentence."""

    money: str = "Aqua"  # "" in a game that has none
    bank: str = "the Bank"
    at_the_bank: str = "at the Bank"
    net_thrust: str = "net thrust"
    powersat: str = "Powersat"
    push: str = "a Powersat's push"
    finao: str = "FINAO"
    finao_heading: str = "FINAO"
    survive: str = "survive"  # a hazard roll
    felony_right: str = "the Felonious privilege, Anarchy or a Felonious player's leave"
    missile: str = "a missile"  # as the subject of "reaches"
    rerollers: str = "a buggy or an ability"  # that may repeat a failed size roll


DIAMONDS = Terms(money="", survive="pass")
COLONIZATION = Terms(
    money="WT",
    bank="your depot",
    at_the_bank="in LEO",
    powersat="beamed power",
    push="ESA's beamed power",
    finao="skipping the hazard roll",
    finao_heading="Or",
    felony_right="the right to commit one",
    missile="without a buggy or a raygun, a card",
    rerollers="a buggy at one site",
)
HF1 = replace(COLONIZATION, net_thrust="modified thrust")


def capitalized(term: str) -> str:
    """The term as it starts a sentence. Unlike `str.capitalize`, this keeps other capitals."""
    return term[:1].upper() + term[1:]
