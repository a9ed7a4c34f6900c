package dev.logwright.simulator.trace;

import dev.logwright.pubsub.TopicPartition;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a simulation.
 *
 * @param millis simulated time since the start
 * @param host where it happened; empty for what concerns the whole cluster
 * @param partition the one that it concerns, if there is one
 * @param text what happened, in words that follow the host's name
 */
public record Event(
        long millis, Kind kind, String host, @Nullable TopicPartition partition, String text) {
    /** Who or what made it happen. */
    public enum Kind {
        /** A story's own words. */
        NARRATION,
        /** Something done to the cluster. */
        FAULT,
        /** The end of a fault. */
        REPAIR,
        /** A change in ZooKeeper. */
        DECISION,
        /** A change in a broker, or in one of its replicas. */
        BROKER,
        /** What a client did or was told. */
        CLIENT,
        VIOLATION
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%4d.%03d s  %-9s %s", millis / 1000, millis % 1000, host, text);
    }
}
