"""How the living rules of High Frontier 4 All change a turn. `Edition` has their changes to a move.

Each comment gives the living rule. Without the revision, the 2021 print holds.
"""

from enum import Enum, auto


class Revision(Enum):
    # Glitches.
    GLITCH_ROLL_SPARES_OTHER_STACKS = auto()  # Gl. Glitch Roll
    ONLY_CARDS_TRIGGER_GLITCHES = auto()  # G1h: in a transfer, tanks and dirt do not

    # Operations and free actions.
    WHITE_SIDES_DELIVERED = auto()  # I9
    DELIVERY_TO_THE_BANK = auto()  # I9: unless the player says LEO
    GLORY_AT_VISITED_SITES = auto()  # L
    GLORY_GIVEN_UP = auto()  # G5a
    CLAIMS_STAY = auto()  # G6a: one is lifted only to supply a disk
    SCOOP_AS_THE_MOVE_ENDED = auto()  # I5c: cooling that lapsed with the move still counts
    PARACHUTE_COVERS_ITS_SPACE = auto()  # I5c
    CREW_DIRT_IN_ALL = auto()  # G1c: one tank a turn, from whatever source
    BUGGY_COMES_BY_ROAD = auto()  # H9b
    HEATSINK_EITHER_WAY_UP = auto()  # Gl. Orientation
    DHARMA_FOR_ANY_HUMAN = auto()  # Gl. Dharma Refuel
    PASSENGERS_DISEMBARK = auto()  # N3d: and are not jettisoned
    PROMOTION_BY_CONSENT_ONLY = auto()  # Gl. Factory Hijack, O5f
    TWO_SUBSTITUTE_DOMES = auto()  # I7f

    # Module 0.
    FINAL_LAW_IN_ANARCHY = auto()  # O7
    OUSTING_COMES_FIRST = auto()  # O5d
    NEW_LAW_WAITS_A_TURN = auto()  # O3b

    # The War of Independence (Gl. War).
    WAR_STARTS_NEXT_TURN = auto()
    NO_HOME_ANCHORING_IN_WAR = auto()
    NO_WAR_GRANTS = auto()
    WAR_PRICES_IN_SOLO_GAMES = auto()

    # Module 2: Bernals.
    ANCHORING_OVER_ANY_FACTORY = auto()  # 2A5a
    ELEVATOR_ANCHORING_HAZARD = auto()  # 2B4i
    PRODUCTS_BESIDE_THE_BERNAL = auto()  # 2A7e: in any stack on its space
    ASCENT = auto()  # 2A7f
    LOST_BERNAL_TO_THE_HAND = auto()  # 2B1a
    DIRTSIDES_GIVE_ONLY_FACTORY_REFUEL = auto()  # 2B2b
    BERNAL_FUEL_IS_DIRT = auto()  # 2B2c, 2B2d: so none is kept as tanks
    CREW_MAY_RETURN_TO_LEO = auto()  # 2B3a
    SPLIT_BOOST = auto()  # 2B3e
    PROMOTION_ENDS_HOME_ABILITY = auto()  # 2B3i
    CLIMATE_CONTROL_AT_L1 = auto()  # 2B4c: and it needs no cube
    ELEVATOR_BOOSTS_SHARED = auto()  # 2B4i
    UNANCHORED_ROBOTS_TO_THE_HAND = auto()  # 2B6b
    AQUA_RETURNS_TO_LEO = auto()  # 2B6d: and the Bernal may load dirt
    LAST_DIRTSIDE_UNANCHORS = auto()  # 2B6f

    # Module 2: colonists.
    MINERS_REFUEL_ONE_KIND = auto()  # 2C1a
    PROSPECTORS_WORK_FROM_SPACE = auto()  # 2Cb
    ROBOT_LEAVES_A_VACANCY = auto()  # 2C2b: which is filled before it is built again
    IMPLANTS_WORK_EVERYWHERE = auto()  # 2C4: the Josephson Implants
    NO_FREE_EPIC_HAZARD = auto()  # 2C4l: the Iceworms
