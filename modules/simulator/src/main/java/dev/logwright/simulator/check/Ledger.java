package dev.logwright.simulator.check;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.Content;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The truth about one partition of one topic, which no cleaning or loss of power changes. */
final class Ledger {
    private record Place(long offset, int epoch) {}

    /** One process of one broker. */
    record Leader(String host, int life) {}

    private final TopicPartition partition;
    private final Map<Place, Entry> written = new LinkedHashMap<>();
    private final Map<Integer, Leader> leaders = new LinkedHashMap<>();
    private final Map<String, Entry> lastByKey = new LinkedHashMap<>();
    private final List<Entry> committed = new ArrayList<>();
    private long deletedBefore;
    private boolean compacted;

    Ledger(TopicPartition partition) {
        this.partition = partition;
    }

    TopicPartition partition() {
        return partition;
    }

    /** Returns the entry with this one's offset and epoch that was seen first, which may be this one. */
    Entry original(Entry seen) {
        return written.computeIfAbsent(new Place(seen.offset, seen.epoch), place -> seen);
    }

    /** Returns who was first seen to lead in this epoch, which may be the claimant. */
    Leader firstLeaderIn(int epoch, Leader claimant) {
        return leaders.computeIfAbsent(epoch, none -> claimant);
    }

    /** Returns the highest high watermark that any leader has had. */
    int committedEnd() {
        return committed.size();
    }

    @Nullable
    Entry committedAt(long offset) {
        return offset < committed.size() ? committed.get((int) offset) : null;
    }

    void commit(Entry next) {
        committed.add(next);
        if (next.content.key() != null) {
            lastByKey.put(next.content.key(), next);
        }
    }

    /** Returns the last committed record of each key. */
    Map<String, Entry> lastByKey() {
        return lastByKey;
    }

    /** Notes that retention, or a client's request, may have removed the records before this offset. */
    void allowDeletionBefore(long offset) {
        deletedBefore = Math.max(deletedBefore, offset);
    }

    void allowCompaction() {
        compacted = true;
    }

    boolean isCompacted() {
        return compacted;
    }

    /** Whether the committed record at this offset has a right to be gone. */
    boolean mayBeGone(long offset) {
        Entry entry = committedAt(offset);
        if (offset < deletedBefore) {
            return true;
        }
        if (entry == null || !compacted) {
            return false;
        }
        Content content = entry.content;
        return content.isTombstone() || lastByKey.getOrDefault(content.key(), entry).offset > offset;
    }
}
