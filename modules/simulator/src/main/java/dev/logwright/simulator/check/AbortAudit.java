package dev.logwright.simulator.check;

import dev.logwright.broker.partition.Partition;
import dev.logwright.simulator.check.Fates.Fate;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Content;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Reads one replica as a consumer at {@code read_committed} would if it were elected, though it may never be (H6). */
final class AbortAudit {
    private AbortAudit() {}

    static void check(Trace trace, ReplicaWatch watch) {
        Partition replica = watch.replica;
        for (long from = replica.startOffset(); from < replica.visibleEnd(true); ) {
            List<RecordBatch> batches = Batches.in(replica.read(from, true, Integer.MAX_VALUE, true));
            if (batches.isEmpty()) {
                return;
            }
            var shown = new TreeSet<Long>();
            Batches.committed(batches, replica.abortedFrom(from)).forEach(record -> shown.add(record.offset()));
            for (RecordBatch batch : batches) {
                for (LogRecord record : batch.records()) {
                    Optional<Fate> fate = watch.ledger.fates().of(record.offset());
                    boolean isShown = shown.contains(record.offset());
                    if (record.offset() >= from && fate.isPresent() && isShown != (fate.get() == Fate.COMMITTED)) {
                        trace.report(
                                Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING,
                                replica.id(),
                                watch.broker.host() + "'s replica of " + replica.id() + " would "
                                        + (isShown ? "show " : "hide ") + Content.of(record) + " at offset "
                                        + record.offset() + ", whose transaction is " + fate.get());
                    }
                }
            }
            from = batches.get(batches.size() - 1).nextOffset();
        }
    }
}
