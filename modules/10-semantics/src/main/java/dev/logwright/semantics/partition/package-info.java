/**
 * What a replica remembers of its producers.
 *
 * <p><b>Sequence numbers.</b> A producer gets an id, and numbers its records for each partition from 0. It keeps at most five
 * batches in flight, so a partition that remembers each producer's last five can recognize any retry, and answer it with the
 * first offset.
 *
 * <p><b>Transactions.</b> Their records are appended at once, among everyone else's. A <em>marker</em> says later how each
 * ended. A consumer at {@code read_committed} stops at the <em>last stable offset</em>, where the earliest undecided one
 * begins, and is told which to skip before there.
 *
 * <p>All this is in the batches, so every replica learns the same from its own log, and a new leader is ready. Three things
 * could take the batches away. Retention: the log saves the memory before it deletes anything. Compaction: it leaves the
 * remembered batches as bare headers. And a follower that starts after the beginning: its leader sends it the memory as of
 * there.
 *
 * <p>Start with {@code Producers}, which is one replica's memory: a {@code ProducerState} for each producer, and its {@code
 * Transactions}. On a leader, the {@code Doorman} judges each batch against it. A {@code Snapshot} is that memory as text,
 * and {@code Replay} rebuilds it when a log is opened.
 *
 * <p>Unlike in Kafka, the number of producers has a limit, and aborted transactions are listed in memory and not in index files.
 */
@NullMarked
package dev.logwright.semantics.partition;

import org.jspecify.annotations.NullMarked;
