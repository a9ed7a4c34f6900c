package dev.logwright.clients.internal;

import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Metadata;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Makes and describes topics. It remembers nothing about them: every call asks a broker. */
public final class AdminCore {
    private final Connections connections;
    private final Bootstrap bootstrap;
    private final Retries retries;
    private final int requestTimeoutMillis;

    public AdminCore(Environment environment, AdminSettings settings) {
        ClientSettings client = settings.client();
        connections = new Connections(environment, client);
        bootstrap = new Bootstrap(connections, client.bootstrapServers());
        retries = new Retries(environment.loop(), client, settings.apiTimeoutMillis());
        requestTimeoutMillis = client.requestTimeoutMillis();
    }

    /** Makes a topic, and then waits until its partitions have leaders, so that the caller can use it at once. */
    public CompletableFuture<Void> createTopic(CreateTopics.TopicRequest topic) {
        String name = topic.name();
        return retries.run("create the topic '" + name + "'", () -> askController(topic))
                .thenCompose(created ->
                        retries.run("find the leaders of the new topic '" + name + "'", () -> checkLeaders(name)));
    }

    /** Fails at once for a topic that does not exist. */
    public CompletableFuture<Metadata.TopicResponse> describeTopic(String name) {
        String action = "describe the topic '" + name + "'";
        return retries.run(action, () -> bootstrap.ask(List.of(name), false)).thenApply(response -> {
            try {
                return Bootstrap.topicIn(response, name);
            } catch (ClientFailure failure) {
                throw failure.prevented(action);
            }
        });
    }

    public CompletableFuture<List<Metadata.TopicResponse>> listTopics() {
        return retries.run("list the topics", () -> bootstrap.ask(null, false)).thenApply(Metadata.Response::topics);
    }

    public CompletableFuture<Metadata.Response> describeCluster() {
        return retries.run("describe the cluster", () -> bootstrap.ask(List.of(), false));
    }

    private CompletableFuture<Void> askController(CreateTopics.TopicRequest topic) {
        var request = new CreateTopics.Request(List.of(topic), requestTimeoutMillis, false);
        return bootstrap
                .ask(List.of(), false)
                .thenApply(cluster -> Bootstrap.addressOf(cluster.controllerId(), cluster)
                        .orElseThrow(() -> new ClientFailure(ErrorCode.NOT_CONTROLLER, "there is no controller")))
                .thenCompose(
                        controller -> connections.send(controller, CreateTopics.API, request, requestTimeoutMillis))
                .thenAccept(response -> response.topics().forEach(AdminCore::check));
    }

    private static void check(CreateTopics.TopicResponse topic) {
        String words = topic.errorMessage();
        if (topic.error() != ErrorCode.NONE) {
            throw words == null || words.isBlank()
                    ? ClientFailure.of(topic.error())
                    : ClientFailure.explained(topic.error(), words);
        }
    }

    private CompletableFuture<Void> checkLeaders(String name) {
        return bootstrap.ask(List.of(name), false).thenAccept(response -> {
            if (Bootstrap.topicIn(response, name).partitions().stream().anyMatch(each -> each.leaderId() < 0)) {
                throw ClientFailure.of(ErrorCode.LEADER_NOT_AVAILABLE);
            }
        });
    }
}
