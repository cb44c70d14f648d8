"""A connection's frames at a kept table. Its token says who sends them, and there is no host."""

from enfilade_bridge.engine import view
from enfilade_bridge.engine.decide import Decision
from enfilade_bridge.engine.kept.decide import decide, read
from enfilade_bridge.engine.kept.intents import frame_of
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.files.commands import COMMANDS
from enfilade_bridge.server.dispatch import Dispatcher, Relay, now
from enfilade_bridge.server.kept_queries import FOR_PLAYERS, QUERIES
from enfilade_bridge.server.players import unassign_removed
from enfilade_bridge.store.journal import TableJournal
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules import schema
from enfilade_rules.refusal import Json, Refusal, listed, quoted

GM_ONLY = [*QUERIES.keys() - FOR_PLAYERS.keys(), "relay"]


class KeptDispatcher(Dispatcher):
    async def _answer(self, kind: object, frame: Json) -> None:
        user = self._table().user
        try:
            if not user.gm and kind in GM_ONLY:
                raise Refusal("forbidden", f"Only the GM may send {kind}.", shown="Only the GM may do that.")
            if isinstance(kind, str) and kind in COMMANDS:
                await self._kept_command(kind, frame)
            elif isinstance(kind, str) and kind in QUERIES:
                query = read(QUERIES[kind].frame, frame)
                self._reply(query.id, QUERIES[kind].answer(self._bridge, self._connection, query))
            elif kind == "relay":
                await self._relay(frame)
            elif kind == "request":
                raise Refusal("invalid_request", "The bridge keeps this table's sheets, so send act.", "type")
            else:
                known = listed([*COMMANDS, *QUERIES, "relay"])
                raise Refusal("invalid_request", f"type is {quoted(kind)}, but it must be {known}.", "type")
        except Refusal as refusal:
            raise view.of_refusal(refusal, user) from None

    async def _kept_command(self, name: str, frame: Json) -> None:
        decision = await self._commit(name, frame)
        if decision.repeated:
            # The hundreds that an import adds before its own could overflow the connection at every try.
            answer = [event for event in decision.events if event.id == frame["id"]] or decision.events
            for sent in self._bridge.frames_for(self._connection, answer):
                self._connection.send(sent)

    async def _relay(self, frame: Json) -> None:
        """With no host to ask, the bridge does what the intent asks, and answers as a host would."""
        relay = schema.load(Relay, frame, "")
        try:
            name, asked = frame_of(self._table(), relay.user, relay.intent)
            if name in COMMANDS:
                last = (await self._commit(name, asked)).events[-1]
                result: Json = {"kind": last.kind, "seq": last.seq, "card": last.card}
            else:
                kind = QUERIES[name]
                answer = kind.answer(self._bridge, self._connection, read(kind.frame, asked))
                result = answer if isinstance(answer, dict) else await answer
        except Refusal as refusal:
            self._reply(relay.id, {"ok": False, "error": refusal.to_json()})
        else:
            self._reply(relay.id, {"ok": True, "result": result})

    async def _commit(self, name: str, frame: Json) -> Decision:
        bridge, connection, viewer = self._bridge, self._connection, self._table().viewer

        def decided(journal: TableJournal) -> Decision:
            kept = KeptJournal(journal.db, journal.table)
            return decide(KeptTable(kept, bridge.rulesets, viewer, now=now()), name, frame, COMMANDS)

        try:
            decision = await bridge.writer.commit(connection.table, decided)
        except Refusal as refusal:
            # A repeat must not hear that nothing was spent, just because the journal cannot be written now.
            if (
                refusal.code == "unavailable"
                and (decision := decide(self._table(), name, frame, COMMANDS)).repeated
            ):
                return decision
            self._log_refusal(name, viewer.user, refusal)
            raise
        unassign_removed(bridge, connection.table, decision)
        return decision

    def _table(self) -> KeptTable:
        return self._bridge.kept_table(self._connection)
