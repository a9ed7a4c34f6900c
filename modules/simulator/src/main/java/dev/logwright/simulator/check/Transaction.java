package dev.logwright.simulator.check;

import dev.logwright.simulator.check.Fates.Fate;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One transaction as its producer saw it, to be held against the logs once it has ended. */
final class Transaction {
    /** Where a record was acknowledged. */
    record Place(Ledger ledger, long offset) {
        boolean is(Fate fate) {
            return ledger.fates().is(offset, fate);
        }

        @Override
        public String toString() {
            return "offset " + offset + " of " + ledger.partition();
        }
    }

    final String transactionalId;
    final List<Place> places = new ArrayList<>();
    boolean askedToEnd;

    /** Its producer asked for a commit before it was fenced. */
    boolean mayCommit;

    boolean toldCommitted;

    Transaction(String transactionalId) {
        this.transactionalId = transactionalId;
    }

    boolean hasCommitted() {
        return toldCommitted || first(Fate.COMMITTED).isPresent();
    }

    boolean mayHaveCommitted() {
        return mayCommit && first(Fate.ABORTED).isEmpty();
    }

    /** Reports it unless it is all committed or not at all, and as its producer wished. */
    void judge(Trace trace) {
        Optional<Place> committed = first(Fate.COMMITTED);
        Optional<Place> missing = first(Fate.ABORTED).or(() -> first(Fate.OPEN));
        if (committed.isPresent() && !mayCommit) {
            report(
                    trace,
                    committed.get(),
                    "is committed, though its producer did not ask for that while it had the right");
        } else if (committed.isPresent() && missing.isPresent()) {
            report(trace, missing.get(), "is not committed, though its record at " + committed.get() + " is");
        } else if (toldCommitted && missing.isPresent()) {
            report(trace, missing.get(), "is not committed, though its producer was told that it is");
        }
    }

    private Optional<Place> first(Fate fate) {
        return places.stream().filter(place -> place.is(fate)).findFirst();
    }

    private void report(Trace trace, Place place, String what) {
        trace.report(
                Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING,
                place.ledger().partition(),
                "In a transaction of " + transactionalId + ", the record at " + place + " " + what);
    }
}
