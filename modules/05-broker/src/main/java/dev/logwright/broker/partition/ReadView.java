package dev.logwright.broker.partition;

import dev.logwright.wire.message.Fetch.AbortedTransaction;
import java.util.List;

/** What a consumer that asks for committed records alone may see. */
public interface ReadView {
    /** Where there are no transactions, everything below the high watermark is committed. */
    ReadView NO_TRANSACTIONS = new ReadView() {
        @Override
        public long lastStableOffset(long highWatermark) {
            return highWatermark;
        }

        @Override
        public List<AbortedTransaction> aborted(long from, long to) {
            return List.of();
        }
    };

    /** Returns the offset at which such a consumer must stop. */
    long lastStableOffset(long highWatermark);

    /** Returns the transactions whose records it must skip, among the offsets from {@code from} up to {@code to}. */
    List<AbortedTransaction> aborted(long from, long to);
}
