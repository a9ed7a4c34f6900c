package dev.logwright.clients.internal.producer;

import java.util.concurrent.CompletableFuture;

/**
 * A record that the producer has accepted, and its promise to the sender.
 *
 * @param timestamp the wall clock's time then, which goes into the log
 * @param acceptedAt the monotonic clock's, from which the deadlines count
 */
record PendingRecord(OutgoingRecord record, long timestamp, long acceptedAt, CompletableFuture<Receipt> result) {}
