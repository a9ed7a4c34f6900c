package dev.logwright.semantics.partition;

import dev.logwright.broker.Refusal;
import dev.logwright.runtime.EventLoop;
import dev.logwright.storage.Log;
import dev.logwright.storage.StorageException;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Brings a replica's {@link Producers} up to date with a log that has just been opened. It starts from the {@link
 * Snapshot} that the log keeps as its <em>notes</em>, and reads the batches that came after that.
 */
final class Replay {
    /** Reading more at a time would keep the loop from the other partitions for too long. */
    private static final int HEADERS_PER_TASK = 2_000;

    private interface Step {
        void run() throws IOException;
    }

    private final EventLoop loop;
    private final Log log;
    private final Producers producers;
    private final CompletableFuture<Void> done = new CompletableFuture<>();

    Replay(EventLoop loop, Log log, Producers producers) {
        this.loop = loop;
        this.log = log;
        this.producers = producers;
    }

    CompletableFuture<Void> run() {
        attempt(() -> {
            Snapshot saved = log.notes().flatMap(Snapshot::parse).orElseGet(Snapshot::empty);
            // Notes can be older than the log's cleaning: the disk was too full to save them, or a follower
            // crashed while starting again. A transaction that they call open may then have lost its marker,
            // and would never end. If it has any records left, reading them opens it again.
            producers.replaceBy(saved.offset() < log.cleanedOffset() ? saved.withNoneOpen() : saved);
            producers.truncatedTo(log.endOffset());
            readFrom(Math.max(saved.offset(), log.startOffset()));
        });
        return done;
    }

    /** Headers are enough, except that a marker's does not say how its transaction ended. */
    private void readFrom(long offset) throws IOException {
        List<BatchHeader> headers = offset < log.endOffset() ? log.headersFrom(offset, HEADERS_PER_TASK) : List.of();
        for (BatchHeader header : headers) {
            if (header.isControl()) {
                long from = Math.max(header.baseOffset(), log.startOffset());
                producers.appended(RecordBatch.of(
                        log.read(from, header.nextOffset(), 1, true).take()));
            } else {
                producers.wrote(header);
            }
        }
        if (headers.isEmpty()) {
            done.complete(null);
        } else {
            long next = headers.get(headers.size() - 1).nextOffset();
            loop.execute(() -> attempt(() -> readFrom(next)));
        }
    }

    /** A log that is offline has said so, and will be asked nothing. Any other failure keeps it from being served. */
    private void attempt(Step step) {
        try {
            step.run();
        } catch (StorageException | IOException e) {
            producers.end();
            if (log.offlineReason().isPresent()) {
                done.complete(null);
            } else {
                done.completeExceptionally(new Refusal(ErrorCode.KAFKA_STORAGE_ERROR, String.valueOf(e.getMessage())));
            }
        }
    }
}
