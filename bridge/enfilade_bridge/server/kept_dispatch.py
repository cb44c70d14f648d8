"""A connection's frames at a kept table. Its token says who sends them, and there is no host."""

import logging

from enfilade_bridge.engine import view
from enfilade_bridge.engine.decide import Decision
from enfilade_bridge.engine.kept.decide import COMMANDS, decide, read
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.server.dispatch import Dispatcher, now
from enfilade_bridge.server.kept_queries import FOR_PLAYERS, QUERIES
from enfilade_bridge.store.journal import TableJournal
from enfilade_bridge.store.kept import KeptJournal
from enfilade_rules.refusal import Json, Refusal, listed, quoted

log = logging.getLogger(__name__)


class KeptDispatcher(Dispatcher):
    async def _answer(self, kind: object, frame: Json) -> None:
        user = self._table().user
        try:
            if isinstance(kind, str) and kind in COMMANDS:
                await self._kept_command(kind, frame)
            elif isinstance(kind, str) and kind in QUERIES:
                if not (user.gm or kind in FOR_PLAYERS):
                    raise Refusal("forbidden", f"Only the GM may send {kind}.")
                query = read(QUERIES[kind].frame, frame)
                self._reply(query.id, QUERIES[kind].answer(self._bridge, self._connection, query))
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
            for sent in self._bridge.frames_for(self._connection, decision.events):
                self._connection.send(sent)

    async def _commit(self, name: str, frame: Json) -> Decision:
        bridge, connection, viewer = self._bridge, self._connection, self._table().viewer

        def decided(journal: TableJournal) -> Decision:
            kept = KeptJournal(journal.db, journal.table)
            return decide(KeptTable(kept, bridge.rulesets, viewer, now=now()), name, frame)

        try:
            return await bridge.writer.commit(connection.table, decided)
        except Refusal as refusal:
            # A repeat must not hear that nothing was spent, just because the journal cannot be written now.
            if refusal.code == "unavailable" and (decision := decide(self._table(), name, frame)).repeated:
                return decision
            log.info("%s: refused %s by %s (%s): %s", connection.table, name, viewer.user.name, refusal.code, refusal)
            raise

    def _table(self) -> KeptTable:
        return self._bridge.kept_table(self._connection)
