"""BattleTech: a 'Mech's turn under Total Warfare, with a house rule for autocannons."""

from enfilade_rules import Ruleset
from enfilade_rules.battletech.attack import clear_jam, fire
from enfilade_rules.battletech.by_hand import BY_HAND
from enfilade_rules.battletech.cast import CAST
from enfilade_rules.battletech.fitness import why_destroyed
from enfilade_rules.battletech.harm import Wreckage, land
from enfilade_rules.battletech.heat import end_round
from enfilade_rules.battletech.mech import DOWN, PRONE, SHUT_DOWN, UNCONSCIOUS
from enfilade_rules.battletech.moves import MOVE, PILOTING_ROLL, STAND_UP
from enfilade_rules.battletech.mtf import import_mech, refit
from enfilade_rules.battletech.odds import odds, outlook
from enfilade_rules.battletech.phase import PHASE_ROLLS, end_phase
from enfilade_rules.battletech.queues import ATTACK
from enfilade_rules.battletech.record import record
from enfilade_rules.battletech.repair import REPAIR
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.kit.refunds import Bins, Jam
from enfilade_rules.ruleset import upkeep

RULESET = Ruleset(
    name="battletech",
    label="BattleTech",
    position=3,
    revision=1,
    request=Attack,
    queues=ATTACK,
    attack=fire,
    land=land,
    apply=land,
    actions=[upkeep("clear_jam", clear_jam, gm_only="A jam lasts the battle. Only the GM can clear it.")],
    lacks={"reload": "A 'Mech cannot reload in battle. Between battles, repair and rearm it."},
    sheet_actions=[MOVE, STAND_UP, PILOTING_ROLL, BY_HAND, REPAIR],
    conditions=[DOWN._replace(holds=lambda mech: bool(why_destroyed(mech))), PRONE, SHUT_DOWN, UNCONSCIOUS],
    odds=odds,
    phase_rolls=PHASE_ROLLS,
    end_phase=end_phase,
    end_round=end_round,
    settles={"heat_made": "heat"},
    refunds=[Bins(), Jam(), Wreckage()],
    declares=True,
    outlook=outlook,
    headlines=["Damage", "Destroyed", "Critical hit", "Explosion", "Head hit"],
    one_target=True,
    record=record,
    imports={".mtf": import_mech},
    reimport=refit,
    cast=CAST,
)
