"""Call of Cthulhu, with Craig Pay's house rule for automatic fire: one roll, however many bullets."""

from enfilade_rules import Ruleset
from enfilade_rules.coc.attack import attack, clear_jam, reload
from enfilade_rules.coc.by_hand import BY_HAND
from enfilade_rules.coc.cast import CAST, WEAPONS
from enfilade_rules.coc.con_roll import ROLL_CON
from enfilade_rules.coc.dive import GET_UP, questions
from enfilade_rules.coc.harm import apply, land
from enfilade_rules.coc.odds import odds
from enfilade_rules.coc.sheets import CONDITIONS, QUEUES, Attack
from enfilade_rules.ruleset import upkeep

RULESET = Ruleset(
    name="coc",
    label="Call of Cthulhu",
    revision=1,
    request=Attack,
    queues=QUEUES,
    attack=attack,
    land=land,
    apply=apply,
    actions=[upkeep("reload", reload), upkeep("clear_jam", clear_jam)],
    sheet_actions=[BY_HAND, ROLL_CON, GET_UP],
    conditions=CONDITIONS,
    odds=odds,
    questions=questions,
    cast=CAST,
    weapons=WEAPONS,
    position=1,
)
