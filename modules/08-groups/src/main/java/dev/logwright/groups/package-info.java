/**
 * The group coordinator: it decides who is in each consumer group, and remembers how far each group has read.
 *
 * <p>A group's id hashes to one partition of {@code __consumer_offsets}, and the broker that leads that partition is the
 * group's <em>coordinator</em>. So choosing a coordinator, replacing a dead one and keeping its state safe are all
 * problems that replication has already solved. {@link dev.logwright.groups.GroupCoordinator} keeps a {@code Shard} for
 * each such partition that this broker leads, for one leader epoch.
 *
 * <p>A shard holds two kinds of state. What has been promised to clients is in the log: committed offsets, and each
 * {@code Generation} of a group with its assignments. {@code CoordinatorLog} appends those records, and {@code GroupStore}
 * learns of them only by reading the log up to its high watermark, in service just as after a failover. What is still
 * being negotiated, such as who has joined a rebalance or when a member was last heard from, is in a {@code Group}, and
 * is lost with the coordinator. The members then negotiate again.
 *
 * <p>The decisions are {@code Rebalance}, {@code Liveness} and {@code Fence}. The coordinator does not decide who reads
 * what: one member of the group does, with an assignor.
 *
 * <p>Start at {@code GroupCoordinator.handlers}, and follow one request. A JoinGroup goes through {@code MemberRequests}
 * and {@code Admission} to its {@code Group}. A commit goes through {@code CommitRequests} to the {@code OffsetsLog}, and
 * whatever there is about transactions can wait until chapter 10. That chapter's coordinator is built from the same
 * parts, which is why {@code Shards}, {@code CoordinatorLog} and a few others are public.
 *
 * <p>This is Kafka's classic protocol; its newer one, in which the broker assigns, is not offered. Unlike Kafka's, this
 * coordinator has a limit on its memory, and rebalances when a static member comes back with other topics.
 */
@NullMarked
package dev.logwright.groups;

import org.jspecify.annotations.NullMarked;
