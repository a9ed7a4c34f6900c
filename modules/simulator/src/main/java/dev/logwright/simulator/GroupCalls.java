package dev.logwright.simulator;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DescribeGroups;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetFetch;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/** Asks about one group's offsets and members, of whichever broker it is told to, once. */
public final class GroupCalls {
    private final SimulatedCluster cluster;
    private final String groupId;

    /** Makes sure that the offsets topic is there. */
    public GroupCalls(SimulatedCluster cluster, String groupId) {
        this.cluster = cluster;
        this.groupId = groupId;
        var request = new FindCoordinator.Request(groupId, (byte) 0);
        cluster.await(cluster.caller().call(cluster.controller(), FindCoordinator.API, request));
        cluster.await(
                "the offsets topic",
                () -> cluster.world().decisions().homeOf(groupId).isPresent());
    }

    /** Returns the partition of the offsets topic that keeps the group. */
    public TopicPartition home() {
        return cluster.world().decisions().homeOf(groupId).orElseThrow().partition();
    }

    /** Waits until a broker leads that partition. */
    public SimulatedBroker coordinator() {
        return cluster.leader(home());
    }

    /** Gives nothing if no answer came. With generation -1 and an empty member id, it commits as a tool does. */
    public CompletableFuture<Optional<ErrorCode>> commit(
            SimulatedBroker broker, int generation, String memberId, TopicPartition partition, long offset) {
        var part = new OffsetCommit.PartitionRequest(partition.partition(), offset, -1, "");
        var topics = List.of(new OffsetCommit.TopicRequest(partition.topic(), List.of(part)));
        return cluster.caller()
                .call(
                        broker,
                        OffsetCommit.API,
                        new OffsetCommit.Request(groupId, generation, memberId, null, -1, topics))
                .thenApply(answer -> answer.map(
                        response -> response.topics().get(0).partitions().get(0).error()));
    }

    /** Gives nothing if no answer came. */
    public CompletableFuture<Optional<OffsetFetch.PartitionResponse>> fetch(
            SimulatedBroker broker, TopicPartition partition) {
        return fetch(broker, partition, false);
    }

    /** As {@link #fetch}, but is refused an offset that an open transaction may yet change. */
    public CompletableFuture<Optional<OffsetFetch.PartitionResponse>> fetchStable(
            SimulatedBroker broker, TopicPartition partition) {
        return fetch(broker, partition, true);
    }

    private CompletableFuture<Optional<OffsetFetch.PartitionResponse>> fetch(
            SimulatedBroker broker, TopicPartition partition, boolean stable) {
        var topics = List.of(new OffsetFetch.TopicRequest(partition.topic(), List.of(partition.partition())));
        return cluster.caller()
                .call(broker, OffsetFetch.API, new OffsetFetch.Request(groupId, topics, stable))
                .thenApply(answer -> answer.map(
                        response -> response.topics().get(0).partitions().get(0)));
    }

    /** Lets time pass until the coordinator gives the committed offset, or -1 for none. */
    public long committed(TopicPartition partition) {
        return insist(
                        "to give its offset",
                        broker -> fetch(broker, partition),
                        answer -> answer.error() == ErrorCode.NONE)
                .offset();
    }

    /** Lets time pass until the committed offset is this one. */
    public void awaitCommitted(TopicPartition partition, long offset) {
        insist(
                "to commit offset " + offset + " of " + partition,
                broker -> fetch(broker, partition),
                answer -> answer.offset() == offset);
    }

    /** Lets time pass until the coordinator describes the group. */
    public DescribeGroups.Group describe() {
        var request = new DescribeGroups.Request(List.of(groupId), false);
        return insist(
                        "to be described",
                        broker -> cluster.caller().call(broker, DescribeGroups.API, request),
                        answer -> answer.groups().get(0).error() == ErrorCode.NONE)
                .groups()
                .get(0);
    }

    private <R> R insist(
            String what, Function<SimulatedBroker, CompletableFuture<Optional<R>>> ask, Predicate<R> good) {
        return cluster.operator()
                .insist(
                        "the group " + groupId + " " + what,
                        () -> Optional.of(coordinator()),
                        ask,
                        answer -> Optional.of(answer).filter(good));
    }
}
