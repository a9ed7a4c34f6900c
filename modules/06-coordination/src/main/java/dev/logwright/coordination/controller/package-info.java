/**
 * The one broker that decides where replicas are and which of them leads.
 *
 * <p>A {@link dev.logwright.coordination.controller.Controller} lasts for one epoch. It loads the cluster from ZooKeeper
 * and then works in rounds: it <em>decides</em> about everything that has happened since the last one, <em>writes</em>
 * that to ZooKeeper, and only then <em>publishes</em> it. It keeps nothing that its successor cannot load or will not
 * be told again, so the cure for any doubt is to resign.
 *
 * <p>The decisions are pure: {@code ReplicaPlacement}, {@code LeaderElection} and {@code Reassignment}, which {@code
 * PartitionReview} puts together.
 *
 * <p>Two rules depart from Kafka on ZooKeeper, which loses acknowledged records without them. A replica joins the
 * in-sync set only in the broker epoch in which it caught up ({@code Proposals}), and a broker that crashed is not
 * trusted to have its whole log ({@code Eligibility}, {@code LongestLog}). Kafka has both for KRaft only.
 */
@NullMarked
package dev.logwright.coordination.controller;

import org.jspecify.annotations.NullMarked;
