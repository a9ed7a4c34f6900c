package dev.logwright.pubsub;

import java.util.ArrayList;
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

    // exercise-begin
    private final List<Subscriber> subscribers = new ArrayList<>();
    private final List<String> members = new ArrayList<>();

    private void requireNothingMissed(int partition) {
        MemoryLog log = topic.partition(partition);
        long position = subscribers.get(partition).position();
        if (position < log.startOffset()) {
            throw new OffsetOutOfRangeException(position, log.startOffset(), log.endOffset());
        }
    }
    // exercise-end

    /** Creates a group with no members, positioned at the start of each of the topic's partitions. */
    public ConsumerGroup(Topic topic) {
        this.topic = topic;
        // exercise-begin
        for (int partition = 0; partition < topic.partitionCount(); partition++) {
            subscribers.add(new Subscriber(topic.partition(partition)));
        }
        // exercise-end
    }

    /** Adds a member and shares the partitions out again. If it is a member already, nothing changes. */
    public void join(String member) {
        // exercise-begin
        if (!members.contains(member)) {
            members.add(member);
        }
        // exercise-end
    }

    /** Removes a member and shares the partitions out again. If it is not a member, nothing changes. */
    public void leave(String member) {
        // exercise-begin
        members.remove(member);
        // exercise-end
    }

    /**
     * Returns the partitions that a member owns, in ascending order. An idle member owns none.
     *
     * @throws IllegalArgumentException if it is not a member
     */
    public List<Integer> partitionsOf(String member) {
        // exercise-begin
        int seat = members.indexOf(member);
        if (seat < 0) {
            throw new IllegalArgumentException("'" + member + "' is not a member of this group");
        }
        List<Integer> owned = new ArrayList<>();
        for (int partition = seat; partition < subscribers.size(); partition += members.size()) {
            owned.add(partition);
        }
        return owned;
        // exercise-end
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
        // exercise-begin
        List<Integer> owned = partitionsOf(member);
        // Fail before any position moves, or what was read from the earlier partitions would be lost.
        owned.forEach(this::requireNothingMissed);

        List<TopicEntry> entries = new ArrayList<>();
        for (int partition : owned) {
            for (LogEntry entry : subscribers.get(partition).poll(maxPerPartition)) {
                entries.add(new TopicEntry(partition, entry.offset(), entry.message()));
            }
        }
        return entries;
        // exercise-end
    }
}
