/**
 * The one broker that decides where replicas are and which of them leads.
 *
 * <p>A {@link dev.logwright.coordination.controller.Controller} lasts for one epoch. It loads the cluster from ZooKeeper
 * and then works in rounds: it <em>decides</em> about everything that has happened since the last one, <em>writes</em>
 * that to ZooKeeper, and only then <em>publishes</em> it. It keeps nothing that its successor cannot load or will not
 * be told again, so the cure for any doubt is to resign.
 *
 * <p>Read {@code Controller} and then {@code Round}. A round passes through these:
 *
 * <ol>
 *   <li>The {@code Inbox} has what brokers have sent since the last round.
 *   <li>The {@code Ledger} has what the controller knows: a {@code TopicRecord} for each topic, with its {@code
 *       PartitionRecord}s; the {@code Roster} of brokers; and the {@code Graveyard} of deleted topics. {@code Changes},
 *       {@code Proposals} and {@code Admissions} enter their decisions there, and <em>touch</em> what they concern.
 *   <li>{@code PartitionReview} settles the replicas, leader and in-sync set of each partition that was touched.
 *   <li>{@code FencedWriter} saves the outcome.
 *   <li>The {@code Bulletin} has what is published, and {@code WaitingPolls} hands it out.
 * </ol>
 *
 * <p>The choices are pure functions: {@code ReplicaPlacement}, {@code LeaderElection} and {@code Reassignment}.
 *
 * <p>Two rules depart from Kafka on ZooKeeper, which loses acknowledged records without them. A replica joins the
 * in-sync set only in the broker epoch in which it caught up ({@code Proposals}), and a broker that crashed is not
 * trusted to have its whole log ({@code Eligibility}, {@code LongestLog}). Kafka has both for KRaft only.
 */
@NullMarked
package dev.logwright.coordination.controller;

import org.jspecify.annotations.NullMarked;
