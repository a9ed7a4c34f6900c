package dev.logwright.clients.internal.producer;

import java.util.concurrent.CompletableFuture;

/**
 * A record that the producer has accepted, and its promise to the sender.
 *
 * @param timestamp what goes into the log: the sender's, or else the wall clock's time then
 * @param acceptedAt the monotonic clock's time then, from which the deadlines count
 */
record PendingRecord(OutgoingRecord record, long timestamp, long acceptedAt, CompletableFuture<Receipt> result) {}
