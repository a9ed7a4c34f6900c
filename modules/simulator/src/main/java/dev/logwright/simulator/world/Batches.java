package dev.logwright.simulator.world;

import dev.logwright.runtime.Chunk;
import dev.logwright.storage.Log;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets batches out of messages and logs. */
public final class Batches {
    private Batches() {}

    /** Returns the whole batches in a chunk, and releases it. */
    public static List<RecordBatch> in(@Nullable Chunk chunk) {
        if (chunk == null) {
            return List.of();
        }
        try {
            return RecordBatch.split(chunk.take());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns every batch of a log that ends at or after {@code offset}. */
    public static List<RecordBatch> from(Log log, long offset) {
        List<RecordBatch> all = new ArrayList<>();
        for (long next = offset; next < log.endOffset(); ) {
            List<RecordBatch> more = in(log.read(next, log.endOffset(), Integer.MAX_VALUE, true));
            if (more.isEmpty()) {
                break;
            }
            all.addAll(more);
            next = Math.max(next + 1, more.get(more.size() - 1).nextOffset());
        }
        return all;
    }
}
