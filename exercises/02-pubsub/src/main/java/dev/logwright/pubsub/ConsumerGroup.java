package dev.logwright.pubsub;

import java.util.List;

/**
 * Consumers that share the work of reading one topic. Within a group each message goes to one member, as in a queue.
 * Groups know nothing of each other, so each of them gets every message, as in a broadcast.
 *
 * <p>While the group has members, each partition has exactly one owner, and the shares differ by at most one. Only
 * joining and leaving change who owns what. The position in a partition belongs to the group, so a new owner carries on
 * where the last one stopped.
 */
public final class ConsumerGroup {
    private final Topic topic;

    // Add your own private fields and helper methods here.

    /** Creates a group with no members, positioned at the start of each of the topic's partitions. */
    public ConsumerGroup(Topic topic) {
        this.topic = topic;
        // Set up your own fields here.
    }

    /** Adds a member and shares the partitions out again. If it is a member already, nothing changes. */
    public void join(String member) {
        throw new UnsupportedOperationException("not written yet: ConsumerGroup.join");
    }

    /** Removes a member and shares the partitions out again. If it is not a member, nothing changes. */
    public void leave(String member) {
        throw new UnsupportedOperationException("not written yet: ConsumerGroup.leave");
    }

    /**
     * Returns the partitions that a member owns, in ascending order. An idle member owns none.
     *
     * @throws IllegalArgumentException if it is not a member
     */
    public List<Integer> partitionsOf(String member) {
        throw new UnsupportedOperationException("not written yet: ConsumerGroup.partitionsOf");
    }

    /**
     * Returns the next messages of each partition that a member owns, and moves the group past them. Each partition
     * gives all that it has, up to {@code maxPerPartition} (1 or more), in offset order.
     *
     * @throws IllegalArgumentException if it is not a member
     * @throws OffsetOutOfRangeException if one of those partitions has deleted messages that the group had not read; no
     *     position moves
     */
    public List<TopicEntry> poll(String member, int maxPerPartition) {
        throw new UnsupportedOperationException("not written yet: ConsumerGroup.poll");
    }
}
