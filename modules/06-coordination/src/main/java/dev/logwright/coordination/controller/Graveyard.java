package dev.logwright.coordination.controller;

import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.coordination.zookeeper.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Deleted topics. A topic is deleted at the moment when its tombstone is written. Its other znodes go next, in as many
 * writes as it takes, and the tombstone goes once every broker has acted on it.
 */
final class Graveyard {
    /** A broker that is gone for good must not make the list grow until ZooKeeper cannot send it. */
    private static final int MOST_TOMBSTONES = 15_000;

    private static final long UNPUBLISHED = Long.MAX_VALUE;

    /** Oldest first, each with the revision that first showed it. */
    private final Map<Tombstone, Long> tombstones = new LinkedHashMap<>();

    /** By broker id, the last revision that it has acted on. */
    private final Map<Integer, Long> actedOn = new TreeMap<>();
    /** What the next {@link #save} will return. */
    private final List<List<Op>> steps = new ArrayList<>();
    /** The revision that showed the last tombstone to be removed. */
    private long forgottenThrough;

    void restore(Tombstone tombstone) {
        tombstones.put(tombstone, UNPUBLISHED);
    }

    boolean holds(String topic, UUID topicId) {
        return tombstones.containsKey(new Tombstone(topic, topicId));
    }

    /** Deletes a topic, or finishes what an earlier controller began. */
    void bury(TopicRecord topic) {
        var tombstone = new Tombstone(topic.name(), topic.id());
        if (tombstones.putIfAbsent(tombstone, UNPUBLISHED) == null) {
            steps.add(List.of(Op.Create.persistent(Layout.tombstone(topic.id()), Json.write(tombstone))));
        }
        topic.partitions().forEach(partition -> steps.add(partition.erase()));
        steps.add(TopicZnodes.delete(topic.name()));
    }

    /** Notes how far a broker has got, and returns whether that may let a tombstone go. */
    boolean noteProgress(int broker, long revision) {
        long before = actedOn.getOrDefault(broker, 0L);
        actedOn.put(broker, Math.max(before, revision));
        return tombstones.values().stream().anyMatch(shown -> before < shown && shown <= revision);
    }

    /** Returns the groups of steps that save the deletions, and that remove the tombstones which have served. */
    List<List<Op>> save(List<Integer> brokers) {
        long seenByAll = brokers.stream()
                .mapToLong(broker -> actedOn.getOrDefault(broker, 0L))
                .min()
                .orElse(0);
        for (var entries = tombstones.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<Tombstone, Long> oldest = entries.next();
            long shown = oldest.getValue();
            boolean mayGo = shown != UNPUBLISHED && (shown <= seenByAll || tombstones.size() > MOST_TOMBSTONES);
            if (!mayGo) {
                break;
            }
            steps.add(List.of(new Op.Delete(Layout.tombstone(oldest.getKey().topicId()), Op.ANY_VERSION)));
            forgottenThrough = shown;
            entries.remove();
        }
        List<List<Op>> groups = List.copyOf(steps);
        steps.clear();
        return groups;
    }

    /** Returns the tombstones that this revision is the first to show. */
    List<Tombstone> publish(long revision) {
        tombstones.replaceAll((tombstone, shown) -> Math.min(shown, revision));
        return after(revision - 1);
    }

    /** Returns the published tombstones that a broker at that revision has not seen. */
    List<Tombstone> after(long revision) {
        return tombstones.entrySet().stream()
                .filter(entry -> entry.getValue() > revision && entry.getValue() != UNPUBLISHED)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether {@link #after} still knows of every deletion since that revision. */
    boolean remembersAllAfter(long revision) {
        return revision >= forgottenThrough;
    }
}
