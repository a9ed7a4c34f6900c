package dev.logwright.clients.internal.consumer;

import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * A position in a partition, and the batches fetched from there on. The position is what gets committed, and where the
 * next fetch starts, so it never passes a record that the application has not been given.
 *
 * <p>Offsets are not consecutive. A fetch returns whole batches, so the first may begin before the position. Compaction
 * removes records, even a batch's last or all of them, and control batches use offsets that no application sees. So
 * once all is used up, the position is the one that the last batch's header names, not its last record's plus one:
 * otherwise the same batch would be fetched for ever.
 */
final class FetchedRecords {
    private Position position;

    private final Deque<RecordBatch> unopened = new ArrayDeque<>();
    private final Deque<FetchedRecord> records = new ArrayDeque<>();
    private Position afterOpened = new Position(0, -1);

    FetchedRecords(Position start) {
        position = start;
    }

    /** Its epoch is that of the batch that last moved it, or the start's if none has. It never goes back. */
    Position position() {
        return position;
    }

    /** Takes the batches of a fetch from the position. That is made only after {@link #peek} has returned nothing. */
    void add(List<RecordBatch> batches) {
        unopened.addAll(batches);
    }

    /**
     * Returns the next records, as many as there are up to {@code max}, which is at least 1. It does not move past them.
     * If there are none, it moves past whatever batches are left. It stops short of a batch that is damaged.
     *
     * @throws CorruptBatchException if no record is left before such a batch. The position is then after the sound
     *     batches, and the damaged one and all that follow it are dropped, to be fetched again
     */
    List<FetchedRecord> peek(int max) {
        try {
            // Opening a batch decompresses it, so each stays shut until it is needed.
            while (records.size() < max && !unopened.isEmpty()) {
                open(unopened.getFirst());
                unopened.removeFirst();
            }
        } catch (CorruptBatchException e) {
            if (records.isEmpty()) {
                unopened.clear();
                throw e;
            }
        }
        var next = new ArrayList<FetchedRecord>(Math.min(max, records.size()));
        for (FetchedRecord record : records) {
            if (next.size() == max) {
                break;
            }
            next.add(record);
        }
        return next;
    }

    /** Moves past the first {@code count} of the records that {@link #peek} has just returned. */
    void advance(int count) {
        for (int i = 0; i < count; i++) {
            FetchedRecord used = records.removeFirst();
            position = new Position(used.record().offset() + 1, used.batch().leaderEpoch());
        }
        skipGap();
    }

    private void open(RecordBatch batch) {
        batch.verifyChecksum();
        if (!batch.header().isControl()) {
            for (LogRecord record : batch.records()) {
                if (record.offset() >= position.offset()) {
                    records.addLast(new FetchedRecord(record, batch.header()));
                }
            }
        }
        afterOpened = new Position(batch.nextOffset(), batch.header().leaderEpoch());
        skipGap();
    }

    private void skipGap() {
        if (records.isEmpty() && afterOpened.offset() > position.offset()) {
            position = afterOpened;
        }
    }
}
