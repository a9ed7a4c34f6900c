package dev.logwright.clients.internal.admin;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.CreatePartitions;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Metadata;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Makes, grows, describes and deletes topics. */
public final class TopicAdmin {
    private final Calls calls;

    TopicAdmin(Calls calls) {
        this.calls = calls;
    }

    /** Makes a topic, and then waits until its partitions have leaders, so that the caller can use it at once. */
    public CompletableFuture<Void> create(CreateTopics.TopicRequest topic) {
        var request = new CreateTopics.Request(List.of(topic), calls.controllerMillis(), false);
        return calls.run(
                        "create the topic '" + topic.name() + "'",
                        () -> calls.brokers()
                                .thenCompose(directory -> calls.toController(directory, CreateTopics.API, request))
                                .thenAccept(response -> response.topics()
                                        .forEach(each -> Calls.check(each.error(), each.errorMessage()))))
                .thenCompose(created -> awaitLeaders(topic.name(), 0, 1));
    }

    /** Adds partitions to a topic, and then waits until those have leaders. */
    public CompletableFuture<Void> grow(CreatePartitions.TopicRequest topic) {
        String name = topic.name();
        var request = new CreatePartitions.Request(List.of(topic), calls.controllerMillis(), false);
        return calls.run(
                        "add partitions to the topic '" + name + "'",
                        () -> calls.lookUp(List.of(name)).thenCompose(directory -> {
                            int before = directory.topic(name).partitions().size();
                            return calls.toController(directory, CreatePartitions.API, request)
                                    .thenApply(response -> {
                                        response.topics()
                                                .forEach(each -> Calls.check(each.error(), each.errorMessage()));
                                        return before;
                                    });
                        }))
                .thenCompose(before -> awaitLeaders(name, before, topic.count()));
    }

    public CompletableFuture<Void> delete(String name) {
        var request = new DeleteTopics.Request(List.of(name), calls.controllerMillis());
        return calls.run(
                "delete the topic '" + name + "'",
                () -> calls.lookUpTopic(name)
                        .thenCompose(directory -> calls.toController(directory, DeleteTopics.API, request))
                        .thenAccept(response -> response.topics().forEach(each -> Calls.check(each.error()))));
    }

    public CompletableFuture<Metadata.TopicResponse> describe(String name) {
        return calls.run(
                "describe the topic '" + name + "'",
                () -> calls.lookUp(List.of(name)).thenApply(directory -> directory.topic(name)));
    }

    /** Includes the cluster's internal topics. */
    public CompletableFuture<List<Metadata.TopicResponse>> describeAll() {
        return calls.run("list the topics", () -> calls.lookUp(null))
                .thenApply(directory -> directory.metadata().topics());
    }

    /** Here a missing topic is worth waiting for: the controller has it, and the news is on its way. */
    private CompletableFuture<Void> awaitLeaders(String name, int firstNew, int leastCount) {
        return calls.run(
                "find the leaders of the new partitions of '" + name + "'",
                () -> calls.lookUp(List.of(name)).thenAccept(directory -> {
                    var partitions =
                            Bootstrap.topicIn(directory.metadata(), name).partitions();
                    if (partitions.size() < leastCount
                            || partitions.stream().anyMatch(each -> each.index() >= firstNew && each.leaderId() < 0)) {
                        throw ClientFailure.of(ErrorCode.LEADER_NOT_AVAILABLE);
                    }
                }));
    }
}
