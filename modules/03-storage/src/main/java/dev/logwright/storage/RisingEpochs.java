package dev.logwright.storage;

import dev.logwright.storage.record.BatchHeader;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A {@link TailScan} that also stops where the leader epoch falls. No checksum covers a batch's epoch, so its order is
 * the only sign of damage there, and replication (chapter 7) depends on that order.
 */
final class RisingEpochs {
    private int latest = Integer.MIN_VALUE;

    /** The next scan goes on from this batch. */
    void follow(BatchHeader batch) {
        latest = batch.leaderEpoch();
    }

    /** As {@link TailScan#scan}. */
    int scan(BatchSource source, int position, long nextOffset, Consumer<BatchHeader> onGood) throws IOException {
        var inOrder = new BatchSource() {
            @Override
            public int size() {
                return source.size();
            }

            @Override
            public Optional<BatchHeader> headerAt(int at) throws IOException {
                return source.headerAt(at).filter(header -> header.leaderEpoch() >= latest);
            }

            @Override
            public boolean checksumMatches(int at, BatchHeader header) throws IOException {
                return source.checksumMatches(at, header);
            }
        };
        return TailScan.scan(inOrder, position, nextOffset, onGood.andThen(this::follow));
    }
}
