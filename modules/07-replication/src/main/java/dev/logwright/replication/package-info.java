/**
 * Keeps the replicas of a partition the same. Each of a broker's logs has a {@code Replica}, which at any moment is one
 * of two things, or neither:
 *
 * <ul>
 *   <li>A {@code Leader} learns from each fetch how far that follower has got. From this it moves the <em>high
 *       watermark</em>, and asks the controller to shrink or grow the <em>in-sync set</em>.
 *   <li>A {@code Follower} copies what its leader has. A {@code Fetcher} asks for all the partitions of one leader at once.
 * </ul>
 *
 * <p>Read {@code Replica} and those two first, and then follow one fetch: {@code Fetcher} sends a {@code ReplicaFetch};
 * {@code ReplicaFetchHandler} makes a {@code Pull} for each of its partitions, which waits in a {@code FetchSession};
 * and {@code Follower} takes the answer. {@code Replicas} joins all this to the broker.
 *
 * <p>Every batch carries the <em>leader epoch</em> in which it was written. One epoch has one leader, so two logs with
 * the same epoch at the same offset are the same up to there. That is how a follower finds out what it must cut off.
 *
 * <p>Three rules depart from Kafka on ZooKeeper, which can lose acknowledged records for lack of them. A follower joins
 * the in-sync set in the broker epoch in which it caught up, or not at all. The high watermark stands still while too few
 * are in sync. And a tombstone stays until every replica has compacted past it. They are marked in {@code Leader}.
 *
 * <p>Unlike Kafka's, followers have a request of their own, and epochs are read back from the log and not from a file.
 */
@NullMarked
package dev.logwright.replication;

import org.jspecify.annotations.NullMarked;
