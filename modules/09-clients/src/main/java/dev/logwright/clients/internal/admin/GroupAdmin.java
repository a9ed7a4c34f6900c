package dev.logwright.clients.internal.admin;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteGroups;
import dev.logwright.wire.message.DescribeGroups;
import dev.logwright.wire.message.ListGroups;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.OffsetDelete;
import dev.logwright.wire.message.OffsetFetch;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Lists, describes and deletes groups, and reads and changes their offsets, without joining them. */
public final class GroupAdmin {
    private static final long BROKERS_RETENTION = -1;
    private static final int NO_EPOCH = -1;

    /** A group, and the broker that described it. */
    public record Described(DescribeGroups.Group group, Metadata.Broker coordinator) {}

    private final Calls calls;

    GroupAdmin(Calls calls) {
        this.calls = calls;
    }

    /** Each broker knows only the groups that it coordinates, so all must answer. One that is moving may come twice. */
    public CompletableFuture<List<ListGroups.Group>> list() {
        return calls.run(
                "list the groups",
                () -> calls.brokers()
                        .thenCompose(directory -> Calls.all(
                                directory.brokers().stream().map(this::listAt).toList())));
    }

    public CompletableFuture<Described> describe(String group) {
        var request = new DescribeGroups.Request(List.of(group), false);
        return calls.run(
                "describe the group '" + group + "'",
                () -> calls.coordinator(group)
                        .thenCompose(broker -> calls.send(
                                        new Address(broker.host(), broker.port()), DescribeGroups.API, request)
                                .thenApply(response -> new Described(groupIn(response), broker))));
    }

    public CompletableFuture<Void> delete(String group) {
        return calls.run(
                "delete the group '" + group + "'",
                () -> calls.toCoordinator(group, DeleteGroups.API, new DeleteGroups.Request(List.of(group)))
                        .thenAccept(response -> response.results().forEach(each -> Calls.check(each.error()))));
    }

    public CompletableFuture<Map<TopicPartition, Long>> offsets(String group) {
        return calls.run(
                "read the offsets of the group '" + group + "'",
                () -> calls.toCoordinator(group, OffsetFetch.API, new OffsetFetch.Request(group, null, false))
                        .thenApply(GroupAdmin::offsetsIn));
    }

    /** Commits as no member of any generation, which the coordinator allows only while the group is empty. */
    public CompletableFuture<Void> alterOffsets(String group, Map<TopicPartition, Long> offsets) {
        var entries = new TreeMap<TopicPartition, OffsetCommit.PartitionRequest>();
        offsets.forEach((partition, offset) ->
                entries.put(partition, new OffsetCommit.PartitionRequest(partition.partition(), offset, NO_EPOCH, "")));
        var topics = ByTopic.nest(entries, OffsetCommit.TopicRequest::new);
        var request = new OffsetCommit.Request(group, OffsetCommit.NO_GENERATION, "", null, BROKERS_RETENTION, topics);
        return calls.run(
                "set the offsets of the group '" + group + "'",
                () -> calls.lookUpPartitions(entries.keySet())
                        .thenCompose(exist -> calls.toCoordinator(group, OffsetCommit.API, request))
                        .thenAccept(response -> response.topics()
                                .forEach(topic -> topic.partitions().forEach(each -> checkCommit(each.error())))));
    }

    public CompletableFuture<Void> deleteOffsets(String group, List<TopicPartition> partitions) {
        var entries = new TreeMap<TopicPartition, OffsetDelete.PartitionRequest>();
        partitions.forEach(each -> entries.put(each, new OffsetDelete.PartitionRequest(each.partition())));
        var request = new OffsetDelete.Request(group, ByTopic.nest(entries, OffsetDelete.TopicRequest::new));
        return calls.run(
                "delete offsets of the group '" + group + "'",
                () -> calls.lookUpPartitions(partitions)
                        .thenCompose(exist -> calls.toCoordinator(group, OffsetDelete.API, request))
                        .thenAccept(response -> {
                            Calls.check(response.error());
                            response.topics()
                                    .forEach(topic -> topic.partitions().forEach(each -> Calls.check(each.error())));
                        }));
    }

    private CompletableFuture<List<ListGroups.Group>> listAt(Address broker) {
        return calls.send(broker, ListGroups.API, new ListGroups.Request(List.of()))
                .thenApply(response -> {
                    Calls.check(response.error());
                    return response.groups();
                });
    }

    private static DescribeGroups.Group groupIn(DescribeGroups.Response response) {
        response.groups().forEach(each -> Calls.check(each.error()));
        return response.groups().stream()
                .filter(each -> !each.state().equals("Dead"))
                .findFirst()
                .orElseThrow(() -> ClientFailure.of(ErrorCode.GROUP_ID_NOT_FOUND));
    }

    private static Map<TopicPartition, Long> offsetsIn(OffsetFetch.Response response) {
        Calls.check(response.error());
        var offsets = new TreeMap<TopicPartition, Long>();
        for (OffsetFetch.TopicResponse topic : response.topics()) {
            for (OffsetFetch.PartitionResponse each : topic.partitions()) {
                Calls.check(each.error());
                if (each.offset() != OffsetFetch.NO_OFFSET) {
                    offsets.put(new TopicPartition(topic.name(), each.index()), each.offset());
                }
            }
        }
        return offsets;
    }

    /** The coordinator refuses us as it would a member that has fallen behind, which would puzzle the caller. */
    private static void checkCommit(ErrorCode error) {
        Calls.check(
                switch (error) {
                    case UNKNOWN_MEMBER_ID, ILLEGAL_GENERATION, REBALANCE_IN_PROGRESS -> ErrorCode.NON_EMPTY_GROUP;
                    default -> error;
                });
    }
}
