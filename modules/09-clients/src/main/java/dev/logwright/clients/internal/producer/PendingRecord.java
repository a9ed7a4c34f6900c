package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ClientFailure;

/**
 * A record that the producer has accepted, and its promise to the sender.
 *
 * @param timestamp what goes into the log: the sender's, or else the wall clock's time then
 * @param acceptedAt the monotonic clock's time then, from which the deadlines count
 * @param buffer where its memory is reserved
 */
record PendingRecord(OutgoingRecord record, long timestamp, long acceptedAt, Accumulator<?> buffer, Fate fate) {
    void succeed(Receipt receipt) {
        buffer.release(record.memory());
        fate.delivered(receipt);
    }

    void fail(ClientFailure failure) {
        buffer.release(record.memory());
        fate.failed(failure);
    }
}
