package dev.logwright.semantics.coordinator;

import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What one partition of {@code __transaction_state} says: for each transactional id, its last record. */
final class TransactionStore {
    /** Roughly what the objects take. */
    private static final int BYTES_PER_ID = 300;

    private static final int BYTES_PER_PARTITION = 100;

    private final Map<String, Transaction> byId = new TreeMap<>();
    private final Set<String> unfinished = new TreeSet<>();
    private long sizeInBytes;

    static long sizeOf(String id, Transaction state) {
        return BYTES_PER_ID
                + 2L * id.length()
                + (long) BYTES_PER_PARTITION * state.partitions().size();
    }

    void apply(RecordBatch batch) throws IOException {
        for (LogRecord record : batch.records()) {
            String id = StateFormat.readKey(Objects.requireNonNull(record.key()));
            ByteBuffer value = record.value();
            Transaction next = value == null ? null : StateFormat.readValue(value);
            Transaction old = next == null ? byId.remove(id) : byId.put(id, next);
            sizeInBytes += (next == null ? 0 : sizeOf(id, next)) - (old == null ? 0 : sizeOf(id, old));
            if (next != null && next.status().isUnfinished()) {
                unfinished.add(id);
            } else {
                unfinished.remove(id);
            }
        }
    }

    Optional<Transaction> get(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    List<String> unfinished() {
        return List.copyOf(unfinished);
    }

    List<String> idleSince(long time) {
        return byId.entrySet().stream()
                .filter(entry -> !entry.getValue().status().isUnfinished()
                        && entry.getValue().updatedAt() < time)
                .map(Map.Entry::getKey)
                .toList();
    }

    long sizeInBytes() {
        return sizeInBytes;
    }
}
