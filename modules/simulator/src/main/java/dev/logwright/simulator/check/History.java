package dev.logwright.simulator.check;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.world.Content;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** All that clients have sent to one partition, and have been told about it (H2, H3, H5). */
final class History {
    /** What a broker has told a client that an offset holds. */
    record Promise(Content content, String how) {}

    /** An answer to the question of where the partition ends. */
    record Latest(long offset, int leaderEpoch, String host) {}

    private final Trace trace;
    private final TopicPartition partition;
    private final Map<Content, Integer> unrefusedAttempts = new LinkedHashMap<>();
    private final Map<Content, Long> readAt = new LinkedHashMap<>();
    private final NavigableMap<Long, Promise> promises = new TreeMap<>();
    private Latest latest = new Latest(0, -1, "");
    private int acknowledged;
    private boolean topicWasDeleted;

    History(Trace trace, TopicPartition partition) {
        this.trace = trace;
        this.partition = partition;
    }

    void sent(Content content) {
        unrefusedAttempts.merge(content, 1, Integer::sum);
    }

    void refused(Content content) {
        setAttempts(content, Math.max(0, unrefusedAttempts.getOrDefault(content, 0) - 1));
    }

    void denied(Content content) {
        setAttempts(content, 0);
    }

    private void setAttempts(Content content, int unrefused) {
        unrefusedAttempts.put(content, unrefused);
        Long offset = readAt.get(content);
        if (offset != null) {
            requireSent(offset, content);
        }
    }

    void acknowledged(long offset, Content content, String host) {
        acknowledged++;
        promise(offset, new Promise(content, host + " acknowledged"));
    }

    void read(long offset, Content content, String host) {
        readAt.put(content, offset);
        requireSent(offset, content);
        promise(offset, new Promise(content, host + " served"));
    }

    Latest latest() {
        return latest;
    }

    /** A deposed leader may be behind the times. No other may give less than was known when it was asked. */
    void answeredLatest(Latest knownBefore, Latest answer) {
        if (answer.offset() < knownBefore.offset() && answer.leaderEpoch() >= knownBefore.leaderEpoch()) {
            report(
                    Invariant.READERS_MOVE_FORWARD,
                    answer.host() + " says that " + partition + " ends at offset " + answer.offset() + ", after "
                            + knownBefore.host() + " said " + knownBefore.offset());
        } else if (answer.offset() > latest.offset()) {
            latest = answer;
        }
    }

    /** A request does not say which topic of this name it means, so from now on offsets cannot be compared. */
    void topicDeleted() {
        topicWasDeleted = true;
    }

    NavigableMap<Long, Promise> promises() {
        return topicWasDeleted ? new TreeMap<>() : promises;
    }

    int acknowledgedRecords() {
        return acknowledged;
    }

    private void requireSent(long offset, Content content) {
        Integer attempts = unrefusedAttempts.get(content);
        if (attempts == null || attempts == 0) {
            String detail = content + " was read at offset " + offset + " of " + partition + ", but "
                    + (attempts == null ? "nobody sent it" : "its writer was told that it had not been written");
            trace.report(Invariant.NOTHING_IS_INVENTED, partition, detail);
        }
    }

    void promise(long offset, Promise promise) {
        Promise earlier = promises.putIfAbsent(offset, promise);
        if (earlier != null && !earlier.content().equals(promise.content())) {
            report(
                    Invariant.ONE_RECORD_PER_OFFSET,
                    "At offset " + offset + " of " + partition + ", " + earlier.how() + " " + earlier.content()
                            + " and then " + promise.how() + " " + promise.content());
        }
    }

    private void report(Invariant invariant, String detail) {
        if (!topicWasDeleted) {
            trace.report(invariant, partition, detail);
        }
    }
}
