package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Stamps batches for the open transaction, once its coordinator knows of their partitions. */
record TransactionalNumbering(Transactions transactions) implements Numbering {
    @Override
    public Optional<ClientFailure> veto() {
        return transactions
                .current()
                .spoiledBy()
                .map(cause -> new ClientFailure(ErrorCode.INVALID_TXN_STATE, "its transaction will not commit", cause));
    }

    @Override
    public boolean isReady(TopicPartition partition) {
        return transactions.current().includes(partition);
    }

    @Override
    public CompletableFuture<Void> prepare(TopicPartition partition) {
        return transactions.current().enrol(partition);
    }

    @Override
    public Stamp take(TopicPartition partition, int records) {
        return transactions.epoch().take(partition, records);
    }

    /** A gap is not mended, since what is missing may be part of this transaction. */
    @Override
    public boolean attemptFailed(TopicPartition partition, ErrorCode error) {
        if (!Delivery.provesUnwritten(error)) {
            // The batch may yet arrive, whatever becomes of its retries, so this is never marked as answered.
            transactions.epoch().asked(Produce.API);
        }
        return false;
    }
}
