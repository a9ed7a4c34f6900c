/**
 * Idempotence: a batch that is sent twice is stored once.
 *
 * <p>A producer gets an id, and numbers its records for each partition from 0. It keeps at most five batches in flight, so
 * a partition that remembers each producer's last five can recognize any retry, and answer it with the first offset. The
 * numbers are in the batches' headers, so every replica learns the same from its own log, and a new leader is ready.
 *
 * <p>Three things could take those headers away. Retention: the log saves the memory before it deletes anything.
 * Compaction: it leaves the remembered batches as bare headers. And a follower that starts after the beginning: its leader
 * sends it the memory as of there.
 *
 * <p>Unlike Kafka's, producer ids are random and not handed out by the controller, and the number of producers has a limit.
 */
@NullMarked
package dev.logwright.semantics;

import org.jspecify.annotations.NullMarked;
