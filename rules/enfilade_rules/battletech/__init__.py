"""BattleTech autocannons: Double Taps, cluster shells and Full Bore, on top of Total Warfare."""

from enfilade_rules import Queue, Ruleset
from enfilade_rules.battletech.attack import clear_jam, fire
from enfilade_rules.battletech.by_hand import BY_HAND
from enfilade_rules.battletech.cast import CAST
from enfilade_rules.battletech.harm import Wreckage, land
from enfilade_rules.battletech.heat import end_round
from enfilade_rules.battletech.mech import CONDITIONS
from enfilade_rules.battletech.mtf import import_mech
from enfilade_rules.battletech.odds import odds
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.kit.refunds import Bins, Jam
from enfilade_rules.ruleset import upkeep

RULESET = Ruleset(
    name="battletech",
    label="BattleTech",
    position=3,
    revision=1,
    request=Attack,
    queues=[
        Queue("attack", "Attack roll", "Two faces."),
        Queue("cluster", "Cluster table", "Two faces for the shells, then two for each shell's pellets."),
        Queue("location", "Hit locations", "Two faces for each slug or pellet that lands."),
    ],
    attack=fire,
    land=land,
    actions=[upkeep("clear_jam", clear_jam, gm_only="A jam lasts the battle. Only the GM can clear it.")],
    lacks={"reload": "A 'Mech cannot reload in battle. Between battles, refill the bins on its sheet."},
    sheet_actions=[BY_HAND],
    conditions=CONDITIONS,
    odds=odds,
    end_round=end_round,
    settles={"heat_made": "heat"},
    refunds=[Bins(), Jam(), Wreckage()],
    declares=True,
    imports={".mtf": import_mech},
    cast=CAST,
)
