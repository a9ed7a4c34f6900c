package dev.logwright.clients.internal;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.runtime.Address;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gets metadata from whichever broker will give it: any of them knows the whole cluster. */
final class Bootstrap {
    private final Connections connections;
    private final List<Address> configured;
    private List<Address> candidates;

    Bootstrap(Connections connections, List<Address> configured) {
        this.connections = connections;
        this.configured = configured;
        this.candidates = configured;
    }

    /** Tries each broker once, and fails as the first did if none answers. Null stands for all topics. */
    CompletableFuture<Metadata.Response> ask(@Nullable List<String> topics, boolean createMissing) {
        List<Metadata.TopicRequest> wanted = topics == null
                ? null
                : topics.stream().map(Metadata.TopicRequest::new).toList();
        return askInTurn(candidates.iterator(), new Metadata.Request(wanted, createMissing, false, false));
    }

    /** Returns where a broker listens, if the response lists it as alive. */
    static Optional<Address> addressOf(int brokerId, Metadata.Response response) {
        return response.brokers().stream()
                .filter(broker -> broker.nodeId() == brokerId)
                .findFirst()
                .map(Bootstrap::address);
    }

    /** Returns what the response says of a topic, and throws a {@link ClientFailure} if that is an error. */
    static Metadata.TopicResponse topicIn(Metadata.Response response, String name) {
        Metadata.TopicResponse topic = response.topics().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> noSuchTopic(name));
        return switch (topic.error()) {
            case NONE -> topic;
            case UNKNOWN_TOPIC_OR_PARTITION -> throw noSuchTopic(name);
            default -> throw ClientFailure.of(topic.error());
        };
    }

    private CompletableFuture<Metadata.Response> askInTurn(Iterator<Address> brokers, Metadata.Request request) {
        Address broker = brokers.next();
        return connections
                .send(broker, Metadata.API, request)
                .thenApply(response -> learn(broker, response))
                .exceptionallyCompose(failure -> brokers.hasNext()
                        ? askInTurn(brokers, request).exceptionallyCompose(later -> failedFuture(failure))
                        : failedFuture(failure));
    }

    /** The configured addresses stay on the list, because the whole cluster may come back somewhere else. */
    private Metadata.Response learn(Address answered, Metadata.Response response) {
        var addresses = new LinkedHashSet<Address>();
        addresses.add(answered);
        response.brokers().forEach(broker -> addresses.add(address(broker)));
        addresses.addAll(configured);
        candidates = List.copyOf(addresses);
        return response;
    }

    private static Address address(Metadata.Broker broker) {
        return new Address(broker.host(), broker.port());
    }

    private static ClientFailure noSuchTopic(String name) {
        return new ClientFailure(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "there is no topic '" + name + "'");
    }
}
