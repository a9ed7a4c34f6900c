package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.coordination.ReplicaNews.LogSummary;
import dev.logwright.coordination.znode.PartitionState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The election for when nobody can be trusted, as after every broker was killed. Kafka on ZooKeeper has no need of it,
 * because it trusts a crashed replica.
 *
 * <p>At least {@code minInSync} replicas had each committed record, and fewer than that may lose data at once. So among
 * that many of the last known, one has them all, and it is the one that reaches furthest. Other replicas do not count:
 * one may have batches from a later leader that never committed anything, and still lack what was committed after.
 */
final class LongestLog {
    private static final Comparator<LogSummary> REACH =
            Comparator.comparingInt(LogSummary::lastEpoch).thenComparingLong(LogSummary::endOffset);

    private LongestLog() {}

    /**
     * Returns the replica that should lead, or {@code NO_LEADER} if it is too soon to say.
     *
     * @param logs what replicas have said of their logs since the partition lost its leader
     * @param waitedLongEnough for the others. Hearing from all is safer than needed, and worth a short wait
     */
    static int choose(
            PartitionState state, Availability available, Map<Integer, LogSummary> logs, boolean waitedLongEnough) {
        List<Integer> present = state.replicas().stream()
                .filter(replica -> state.lastKnown().contains(replica) && available.isStaying(replica))
                .toList();
        int awaited = state.lastKnown().size() + state.eligible().size();
        if (awaited == 1 && present.size() == 1) {
            return present.get(0);
        }
        var heard = new LinkedHashMap<Integer, LogSummary>();
        present.stream().filter(logs::containsKey).forEach(replica -> heard.put(replica, logs.get(replica)));
        if (heard.size() < awaited && !(waitedLongEnough && heard.size() >= state.minInSync())) {
            return NO_LEADER;
        }
        // Only committed records are ever deleted, so a log that ends before another starts has lost some.
        long committed =
                heard.values().stream().mapToLong(LogSummary::startOffset).max().orElse(0);
        return heard.entrySet().stream()
                .filter(log -> log.getValue().endOffset() >= committed)
                .max(Map.Entry.comparingByValue(REACH))
                .map(Map.Entry::getKey)
                .orElse(NO_LEADER);
    }
}
