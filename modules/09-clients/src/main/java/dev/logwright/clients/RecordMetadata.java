package dev.logwright.clients;

import dev.logwright.clients.internal.producer.Receipt;

/** Where a record was written. */
public final class RecordMetadata {
    private final Receipt receipt;

    RecordMetadata(Receipt receipt) {
        this.receipt = receipt;
    }

    public String topic() {
        return receipt.partition().topic();
    }

    public int partition() {
        return receipt.partition().partition();
    }

    /** Returns the record's offset, or -1 with {@code acks=0}, when the broker does not say. */
    public long offset() {
        return receipt.offset();
    }

    /** Returns the record's timestamp, which is the broker's if the topic uses {@code LogAppendTime}. */
    public long timestamp() {
        return receipt.timestamp();
    }

    /** Returns a form such as {@code orders-2@17}. */
    @Override
    public String toString() {
        return receipt.partition() + "@" + offset();
    }
}
