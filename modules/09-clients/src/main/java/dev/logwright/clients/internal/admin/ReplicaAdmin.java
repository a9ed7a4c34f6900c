package dev.logwright.clients.internal.admin;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.Hopeless;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AlterPartitionReassignments;
import dev.logwright.wire.message.AlterPartitionReassignments.PartitionRequest;
import dev.logwright.wire.message.ElectLeaders;
import dev.logwright.wire.message.ListPartitionReassignments;
import dev.logwright.wire.message.ListPartitionReassignments.PartitionResponse;
import dev.logwright.wire.message.ListPartitionReassignments.TopicResponse;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Moves replicas between brokers, and leadership between replicas. Each call asks for a state of affairs, and succeeds
 * if that holds already, so that it is safe to repeat when an answer is lost.
 */
public final class ReplicaAdmin {
    private final Calls calls;

    ReplicaAdmin(Calls calls) {
        this.calls = calls;
    }

    /** Completes when the controller has taken the moves on, which is before the records are copied. */
    public CompletableFuture<Void> reassign(Map<TopicPartition, List<Integer>> targets) {
        var entries = new TreeMap<TopicPartition, PartitionRequest>();
        targets.forEach((each, replicas) -> entries.put(each, new PartitionRequest(each.partition(), replicas)));
        return alter("reassign partitions", entries);
    }

    public CompletableFuture<Void> cancel(List<TopicPartition> partitions) {
        var entries = new TreeMap<TopicPartition, PartitionRequest>();
        partitions.forEach(each -> entries.put(each, new PartitionRequest(each.partition(), null)));
        return alter("cancel reassignments", entries);
    }

    public CompletableFuture<Map<TopicPartition, PartitionResponse>> moves() {
        var request = new ListPartitionReassignments.Request(calls.controllerMillis(), null);
        return calls.run(
                "list the reassignments",
                () -> calls.brokers()
                        .thenCompose(
                                directory -> calls.toController(directory, ListPartitionReassignments.API, request))
                        .thenApply(response -> {
                            Calls.check(response.error(), response.errorMessage());
                            return ByTopic.flatten(
                                    response.topics(),
                                    TopicResponse::name,
                                    TopicResponse::partitions,
                                    PartitionResponse::index);
                        }));
    }

    /** The type is {@link ElectLeaders#PREFERRED} or {@link ElectLeaders#UNCLEAN}. */
    public CompletableFuture<Void> elect(byte type, List<TopicPartition> partitions) {
        var indexes = new TreeMap<TopicPartition, Integer>();
        partitions.forEach(each -> indexes.put(each, each.partition()));
        var topics = ByTopic.nest(indexes, ElectLeaders.TopicRequest::new);
        var request = new ElectLeaders.Request(type, topics, calls.controllerMillis());
        return calls.run(
                "elect leaders",
                () -> calls.lookUpPartitions(partitions)
                        .thenCompose(directory -> calls.toController(directory, ElectLeaders.API, request))
                        .thenAccept(ReplicaAdmin::checkElections));
    }

    private CompletableFuture<Void> alter(String action, Map<TopicPartition, PartitionRequest> entries) {
        var topics = ByTopic.nest(entries, AlterPartitionReassignments.TopicRequest::new);
        var request = new AlterPartitionReassignments.Request(calls.controllerMillis(), topics);
        return calls.run(
                action,
                () -> calls.lookUpPartitions(entries.keySet())
                        .thenCompose(
                                directory -> calls.toController(directory, AlterPartitionReassignments.API, request))
                        .thenAccept(ReplicaAdmin::checkMoves));
    }

    private static void checkMoves(AlterPartitionReassignments.Response response) {
        Calls.check(response.error(), response.errorMessage());
        for (var topic : response.topics()) {
            for (var each : topic.partitions()) {
                if (each.error() != ErrorCode.NO_REASSIGNMENT_IN_PROGRESS) {
                    Calls.check(new TopicPartition(topic.name(), each.index()), each.error(), each.errorMessage());
                }
            }
        }
    }

    private static void checkElections(ElectLeaders.Response response) {
        Calls.check(response.error());
        for (var topic : response.topics()) {
            for (var each : topic.partitions()) {
                var partition = new TopicPartition(topic.name(), each.index());
                switch (each.error()) {
                    case ELECTION_NOT_NEEDED -> {}
                    case PREFERRED_LEADER_NOT_AVAILABLE, ELIGIBLE_LEADERS_NOT_AVAILABLE ->
                        throw new Hopeless(Calls.failure(partition, each.error(), null));
                    default -> Calls.check(partition, each.error(), each.errorMessage());
                }
            }
        }
    }
}
