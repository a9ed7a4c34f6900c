package dev.logwright.simulator.check;

import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Content;
import dev.logwright.storage.Log;
import dev.logwright.storage.TimestampedOffset;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one replica's whole log, which is too slow to do after every task (H8, R5). */
final class Audit {
    private final Trace trace;
    private final ReplicaWatch watch;
    private final Log log;
    private final List<RecordBatch> batches;

    Audit(Trace trace, ReplicaWatch watch) {
        this.trace = trace;
        this.watch = watch;
        this.log = watch.replica.log();
        this.batches = Batches.from(log, log.startOffset());
    }

    /** Looks each batch up by offset and by time, and compares that with reading the log from its start. */
    void checkIndexes() {
        long latestTime = -1;
        for (RecordBatch batch : batches) {
            long offset = batch.lastOffset();
            List<RecordBatch> found = Batches.in(log.read(offset, log.endOffset(), 1, true));
            if (found.isEmpty() || found.get(0).baseOffset() != batch.baseOffset()) {
                report(Invariant.INDEXES_MATCH_THE_LOG, "does not find offset " + offset + " where it is");
            }
            for (LogRecord record : recordsOf(batch)) {
                if (record.timestamp() > latestTime) {
                    latestTime = record.timestamp();
                    if (!log.offsetForTime(latestTime)
                            .map(TimestampedOffset::offset)
                            .equals(Optional.of(record.offset()))) {
                        report(
                                Invariant.INDEXES_MATCH_THE_LOG,
                                "does not find offset " + record.offset() + " by its time");
                    }
                }
            }
        }
    }

    /** For a replica that has caught up: reading it all must leave each key as the last committed record did. */
    void checkLastWords() {
        if (!watch.ledger.isCompacted()) {
            return;
        }
        Map<String, LogRecord> table = new LinkedHashMap<>();
        for (RecordBatch batch : batches) {
            recordsOf(batch).stream()
                    .filter(record -> record.offset() < watch.ledger.committedEnd()
                            && !batch.header().isControl())
                    .filter(record -> !watch.ledger.fates().is(record.offset(), Fates.Fate.ABORTED))
                    .forEach(record ->
                            table.put(String.valueOf(Content.of(record).key()), record));
        }
        watch.ledger.lastByKey().forEach((key, last) -> {
            LogRecord held = table.get(key);
            boolean right = held == null
                    ? watch.ledger.mayBeGone(last.offset)
                    : held.offset() == last.offset || (held.isTombstone() && last.content.isTombstone());
            if (!right) {
                report(
                        Invariant.COMPACTION_KEEPS_THE_LAST_WORD,
                        "ends with " + (held == null ? "nothing" : Content.of(held) + " at offset " + held.offset())
                                + " for a key whose last record is " + last.content + " at offset " + last.offset);
            }
        });
    }

    private List<LogRecord> recordsOf(RecordBatch batch) {
        return batch.records().stream()
                .filter(record -> record.offset() >= log.startOffset())
                .toList();
    }

    private void report(Invariant invariant, String what) {
        trace.report(
                invariant, watch.replica.id(), watch.broker.host() + "'s log of " + watch.replica.id() + " " + what);
    }
}
