package dev.logwright.simulator.check;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import java.util.LinkedHashMap;
import java.util.Map;

/** Checks the order in which one consumer is given records (H5), and that it may see them (H6). */
public final class Polls {
    private final Trace trace;
    private final Replicas replicas;
    private final String consumer;
    private final boolean committedOnly;
    private final Map<TopicPartition, Long> positions = new LinkedHashMap<>();

    Polls(Trace trace, Replicas replicas, String consumer, boolean committedOnly) {
        this.committedOnly = committedOnly;
        this.trace = trace;
        this.replicas = replicas;
        this.consumer = consumer;
    }

    /** The consumer was given the record at this offset. */
    public void got(TopicPartition partition, long offset) {
        if (committedOnly) {
            replicas.ledgerOf(partition)
                    .fates()
                    .of(offset)
                    .filter(fate -> fate != Fates.Fate.COMMITTED)
                    .ifPresent(fate -> trace.report(
                            Invariant.TRANSACTIONS_ARE_ALL_OR_NOTHING,
                            partition,
                            consumer + " was given offset " + offset + " of " + partition + ", whose transaction is "
                                    + fate));
        }
        long expected = positions.getOrDefault(partition, offset);
        positions.put(partition, offset + 1);
        if (offset < expected) {
            report(partition, "went back to offset " + offset + " after offset " + (expected - 1));
        }
        for (long skipped = expected; skipped < offset; skipped++) {
            if (!replicas.ledgerOf(partition).mayBeSkipped(skipped, committedOnly)) {
                report(partition, "skipped offset " + skipped + ", and went on at " + offset);
                return;
            }
        }
    }

    /** After a seek or a rebalance, the consumer may go on from anywhere. */
    public void forget(TopicPartition partition) {
        positions.remove(partition);
    }

    /** Whether it has been given every committed record that is still there. */
    public boolean hasReachedEndOf(TopicPartition partition) {
        Ledger ledger = replicas.ledgerOf(partition);
        for (long offset = positions.getOrDefault(partition, 0L); offset < ledger.committedEnd(); offset++) {
            if (!ledger.mayBeSkipped(offset, committedOnly)) {
                return false;
            }
        }
        return true;
    }

    private void report(TopicPartition partition, String what) {
        trace.report(Invariant.READERS_MOVE_FORWARD, partition, consumer + ", reading " + partition + ", " + what);
    }
}
