// The shapes that core, the tabletops and the bridge share. Types only: nothing here runs.

// ---- What a ruleset says about itself

/**
 * One field of a sheet, one option or one setting.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"number"|"numbers"|"flag"|"text"|"dice"|"choice"|"choices"|"words"|"points"|"group"|"rows"|"token"|"targets"} kind
 *   `choices` is a list of choices; `points` a number for each choice; `group` an object of `fields`; `rows` a list of
 *   those, each with an `id`; `token` another token's `fields`; `targets` a list of the attack's target ids.
 * @property {boolean} required
 * @property {any} [default] Absent when required; null when the field may be left empty.
 * @property {string} [help]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [example] For `dice`.
 * @property {{value: string, label: string, when?: Field["when"]}[]} [choices]
 * @property {Field[]} [fields]
 * @property {boolean} [hidden] A target's number that players do not see.
 * @property {boolean} [derived] The bridge counts it: no form shows it and no tabletop sends it.
 * @property {string} [each] For a `token`: the scene's rows that take its place when the targets link to different ones.
 * @property {boolean} [once] An option that is not carried over to the next attack.
 * @property {boolean} [advanced] Seldom changed, so a form folds it away.
 * @property {Record<string, any[]>} [when] Matters only while each named sibling has one of these values. An option may
 *   also name `weapon.x`, `shooter.x` or `target.x`, for which `*` is any value but the default.
 * @property {"hexes"|"metres"|"side"} [from_map] A tabletop with a map can fill it in.
 */

/**
 * @typedef {object} Ruleset
 * @property {string} name
 * @property {string} label
 * @property {boolean} built_in
 * @property {Record<"shooter"|"weapon"|"target"|"scene"|"options"|"reactions"|"settings"|"sheet", Field[]>} fields
 *   Without `id` and `name`. `sheet` is all that a token holds: its shooter, target and scene fields together.
 *   The option called `mode`, if there is one, is the fire mode. `reactions` are options that only a card's questions and offers, or the GM, set.
 * @property {{name: Action, label: string, gm_only: boolean, aimed: boolean, upkeep: boolean}[]} actions
 *   An `aimed` one takes targets and options, and can be amended. An `upkeep` takes neither.
 * @property {SheetAction[]} sheet_actions Those that need no weapon. `damage` is always among them.
 * @property {SheetAction|null} phase_rolls What the bridge takes for each combatant as a phase ends.
 * @property {boolean} phases Whether the end of a phase does anything.
 * @property {Queue[]} queues Its dice queues.
 * @property {{name: string, label: string, meaning: string, wears_off: boolean}[]} conditions
 * @property {import("./gauges.js").Gauges} gauges
 * @property {boolean} odds
 * @property {boolean} declares Whether a shooter may declare several weapons at once.
 * @property {boolean} one_target Whether each attack has only one.
 * @property {boolean} record Whether it draws up a record sheet.
 * @property {string[]} imports The file endings that it reads, such as ".mtf".
 * @property {(Sheet & {side: "player"|"foe"})[]} cast A ready scene.
 */

/** The `shooters` ones are rolled by whoever attacks. @typedef {{name: string, label: string, help: string, public: boolean, shooters: boolean, on_applying?: boolean}} Queue */
/** `many`: it takes several tokens. @typedef {{name: Action, label: string, gm_only: boolean, many: boolean, shortcuts: boolean, fields: Field[], queues: Queue[]}} SheetAction */
/** Likely options of a sheet action, for a button. @typedef {{group: string, label: string, options: Record<string, any>}} Shortcut */

/** @typedef {{table: Record<string, any>, rulesets: Record<string, Record<string, any>>}} Settings */
/** @typedef {{rulesets: Ruleset[], table: Field[], settings: Settings, faults: string[]}} Description */

// ---- Sheets

/** The name of one of a ruleset's `actions`. @typedef {string} Action */
/** @typedef {{id: string, name: string}} Named */
/** @typedef {Named & Record<string, any>} Weapon */
/** @typedef {Named & {gm: boolean}} User */

/**
 * A token as the rules see it, whichever tabletop holds it.
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string} name
 * @property {string} [sheetId] If the sheet can be shared by several tokens, or outlive this one.
 * @property {string} ruleset
 * @property {Record<string, any>} fields Values for the ruleset's `sheet` fields. Others are never sent.
 * @property {Weapon[]} weapons
 * @property {Record<string, string>} [links] For a scene field such as `leader`, the token that fills it when this one is shot at.
 * @property {Record<string, any>} [full] Its fields when unharmed, for bars and diagrams.
 */

/** A sheet as a tabletop stores it. @typedef {{version: number} & Omit<Sheet, "id"|"name">} Profile */

/**
 * @typedef {object} Effect
 * @property {string} token
 * @property {string} [sheet] The token's `sheetId`, if it had one.
 * @property {string} [weapon]
 * @property {string[]} path
 * @property {"add"|"set"|"mark"|"unmark"} op
 * @property {any} value
 * @property {number} [was]
 * @property {number} [cap]
 * @property {number} [dealt]
 */

/** Effects that a sheet can never take. Without a `reason`, what they name has gone. @typedef {{effects: Effect[], reason?: string}} Unwritten */

/** A place in a journal: the last event written on a document, say. @typedef {{journal: string, seq: number}} Stamp */
/** How far a table has got, and had got in `earlier` journals. Store it whole. @typedef {Stamp & {earlier?: Stamp[]}} Cursor */
/** @typedef {{combat: string, number: number, acting: string[]}} Round */

// ---- What the bridge sends

/** One message on the socket, in either direction. @typedef {{type: string} & Record<string, any>} Frame */

/**
 * How a connection stands. `down` keeps trying; `refused` has stopped, because trying again cannot help.
 * @typedef {{state: "connecting"|"host"|"standby"|"watcher"|"gm"|"player"|"down"|"refused", error?: Refusal}} Status
 */

/**
 * @typedef {object} TableEvent
 * @property {number} seq
 * @property {string} id
 * @property {"resolved"|"held"|"answered"|"declined"|"applied"|"amended"|"undone"|"restored"|"settings"|"turn_ended"} kind
 * @property {string} at
 * @property {User} user
 * @property {Effect[]} effects
 * @property {number} [card]
 * @property {Card} [view] Its card, as it stood when this was sent.
 * @property {Card[]} [reworked] Later cards that now read otherwise.
 * @property {number} [event]
 * @property {Record<string, any>} [outcome]
 * @property {string[]} [applied]
 * @property {string[]} [notes]
 * @property {Settings} [settings]
 */

/** @typedef {"html"|"text"|"markdown"|"bbcode"|"roll20"} Format */
/** @typedef {Named & {sheet?: string}} CardToken */

/**
 * What one token's owner can do about a card: answer a `question`, or else take an offer.
 * @typedef {{token: string, name: string, question?: string, foe?: boolean, choices: {id: string, label: string}[]}} Reactions
 */

/** A sheet action that a card calls for. @typedef {{token: string, name: string, action: Action, label: string}} Due */

/**
 * A card as it now stands. Of all this, only `players` and the public `dice` may reach a player, and not if it is secret.
 * @typedef {object} Card
 * @property {string} journal
 * @property {number} card The number of its first event.
 * @property {number} seq The number of its latest.
 * @property {"waiting"|"declined"|"resolved"|"undone"} status
 * @property {boolean} secret
 * @property {string} ruleset
 * @property {Action} action
 * @property {User} user Who clicked.
 * @property {CardToken} shooter
 * @property {Named} weapon
 * @property {Record<string, any>} options As sent, without defaults.
 * @property {{shooter?: Record<string, any>, weapon?: Record<string, any>}} [firer] Those of their fields that decide which options apply.
 * @property {(CardToken & {harmed: boolean, applied: boolean})[]} targets `harmed`: there is something to apply.
 * @property {{queue: string, label: string, public: boolean, faces: number[], dice: string[]}[]} dice
 *   `dice` names the die of each face: "d6", "d10", or "tens" (0 to 90) and "ones" (0 to 9).
 * @property {boolean} [sheet_action] Its `shooter` is then its first token, and its `weapon` has no id.
 * @property {number} [answers] The card that it was due from, whose `due` changes with it.
 * @property {{id: string, mode: string, verdict: string, damage: Record<string, number>, lines: string[], marks: string[]}} [volley]
 *   At a kept table: its line in the summary of the declaration with that `id`.
 * @property {Due[]} [due] Each is for its token's owner and the GM alone.
 * @property {Reactions[]} [reactions] Each is for its token's owner and the GM alone.
 * @property {Partial<Record<Format, string>>} players
 * @property {Partial<Record<Format, string>>} gm
 */

/**
 * @typedef {object} Odds
 * @property {number} hit
 * @property {number} jam
 * @property {number} rounds
 * @property {number} hits
 * @property {number} damage
 * @property {[number, number][]} plot Each total of damage with its chance, lowest first. May be empty.
 * @property {Record<string, number>} conditions The chance of each, such as a level of suppression, on the first target.
 * @property {string[]} warnings For the player, before the trigger: a short magazine.
 * @property {{label: string, chance: number}} [goal] What the attack is for, such as "to suppress", if that is not a hit.
 */

/** `shown` words the message for a screen, if that names a path. @typedef {{code: string, message: string, field?: string, shown?: string}} Refusal */
/** @typedef {{modes: {mode: string, label: string, chosen: boolean, odds?: Odds, error?: Refusal}[], before_armour: boolean, note?: string}} ModeOdds */

/**
 * A declaration's odds. Each weapon's allow for what those before it would spend.
 * @typedef {object} Forecast
 * @property {{weapon: string, odds?: Odds, brief?: string, working?: string, error?: Refusal}[]} weapons
 * @property {[string, string][]} totals Each a label and its text.
 * @property {string[]} warnings
 * @property {boolean} before_armour
 * @property {string} [note]
 */

// ---- What a click asks of the host

/** @typedef {{weapon: string, targets: string[], options: Record<string, any>}} Shot */
/** @typedef {Record<string, number[]>} Faces */
/** A card, by its journal and number. One from another journal is refused. @typedef {{journal: string, card: number}} CardRef */

/**
 * A click, as plain data that names tokens and holds none of their numbers. Its `id` outlives retries and a change of host.
 * The `options` of `approve` and `amend` are laid over the card's; null clears one. An `action` that is left out is the
 * ruleset's first aimed one.
 * @typedef {{id: string, ofTurn?: boolean} & (
 *   | {do: "act", action: Action, shooter: string, dice?: Faces, secret?: boolean} & Shot
 *   | {do: "declare", action?: Action, shooter: string, shots: (Shot & {dice?: Faces})[], secret?: boolean}
 *   | {do: "odds", action?: Action, shooter: string, options_by_mode?: Record<string, Shot["options"]>} & Shot
 *   | {do: "forecast", shooter: string, shots: Shot[], holding?: string[]}
 *   | {do: "record", sheet: Omit<Sheet, "id">}
 *   | {do: "actions", sheet: Omit<Sheet, "id">}
 *   | {do: "perform", ruleset: string, action: Action, targets: string[], options?: Record<string, any>, dice?: Faces, secret?: boolean} & Partial<CardRef>
 *   | {do: "apply_all", journal: string, cards: number[]}
 *   | {do: "describe"}
 *   | {do: "check", sheet: Omit<Sheet, "id">, before?: Profile}
 *   | {do: "import", name: string, data: string, sheet?: Omit<Sheet, "id"|"name">}
 *   | {do: "card", formats?: Format[]} & CardRef
 *   | {do: "apply", targets?: string[]} & CardRef
 *   | {do: "approve"|"amend", options?: Record<string, any>, dice?: Faces} & CardRef
 *   | {do: "react", token: string, choice: string} & CardRef
 *   | {do: "decline", reason?: string} & CardRef
 *   | {do: "undo"|"restore"} & CardRef
 *   | {do: "settings", settings: Partial<Settings>}
 *   | {do: "end_turn", round: Round, ends: "turn"|"phase"|"round"|"combat", combatants: string[]}
 * )} Intent
 */

/**
 * The host's answer, safe to pass to whoever asked. A command's result is `{kind, seq, card}`, given once its event is on
 * the sheets and in the chat. It also has a `warning` if a sheet could not take the change: show that to whoever clicked.
 * A query's result is the bridge's reply.
 * @typedef {{ok: true, result: any} | {ok: false, error: Refusal}} Answer
 */

/** How a piece of interface reaches the host, from whichever browser it is in. Never rejects. @typedef {(intent: Intent) => Promise<Answer>} Ask */

/**
 * All that the host needs of a tabletop. A method may throw a `Refused` to give the asker its own words.
 * @typedef {object} Tabletop
 * @property {() => Promise<Cursor|null>} loadCursor The last event that any host of this table finished with.
 * @property {(cursor: Cursor) => Promise<void>} saveCursor
 * @property {(user: User, token: string) => Promise<boolean>} controls
 * @property {(token: string) => Promise<boolean>} [playerOwns] Whether any player controls it. Give this only if the tabletop
 *   draws a card's `reactions` for its players: without it, no attack waits for a defender.
 * @property {(token: string, context: ReadContext) => Promise<Sheet|null>} read Null when the token is gone. One
 *   that has no sheet gives its id and name with `ruleset: ""`. The whole table waits on it, so it must not open a dialog.
 * @property {(token: string, effects: Effect[], stamp: Stamp) => Promise<Unwritten>} write Called once for each sheet
 *   that an event changes. Effects with a `sheet` go to that sheet, even if the token has gone. It changes each document
 *   and stamps it in one update, skipping those that already bear this stamp or a later one. It gives back the effects
 *   that can never be made, stamped or not, and the host reports them. If it throws, it is tried again, and play waits.
 * @property {(card: Card, event: TableEvent) => Promise<void>} show Posts the card, or redraws it if it is there.
 *   If it throws it is tried a few more times, or for as long as it throws an `unavailable` refusal.
 * @property {(token: string) => Promise<Round|null>} round The round of the combat that the token is in.
 * @property {(message: string, options?: {lasting: boolean}) => void} warn Tells the GM of a fault. A `lasting` one asks
 *   for work by hand, so it should stay until it is dismissed.
 * @property {Format[]} [formats] The renderings that `show` needs; HTML if left out.
 */

/**
 * Why a sheet is being read.
 * @typedef {object} ReadContext
 * @property {"shooter"|"target"|"scene"|"combatant"} role
 * @property {string} [sheetId] The one that a card has for the token. Read that sheet, even if the token has gone.
 * @property {string} [ruleset] The attack's, when reading a target or a scene's token.
 * @property {Shot} [shot] When reading a shooter: its skill or damage may depend on the mode or range.
 */

export {};
