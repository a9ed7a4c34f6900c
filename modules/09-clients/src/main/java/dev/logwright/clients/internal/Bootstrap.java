package dev.logwright.clients.internal;

import dev.logwright.runtime.Address;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.Metadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Gets metadata from whichever broker will give it: any of them knows the whole cluster, as it was a moment ago. It
 * stays with the broker that last answered until it is told to {@link #rotate}.
 */
public final class Bootstrap {
    private final Connections connections;
    private final List<Address> configured;

    /** Every broker ever heard of, since one that is cut off may list none but itself. */
    private final Map<Integer, Address> learnt = new TreeMap<>();

    private Address lastAnswered;
    private boolean rotated;

    public Bootstrap(Connections connections, List<Address> configured) {
        this.connections = connections;
        this.configured = configured;
        this.lastAnswered = configured.get(0);
    }

    /** Tries each broker, and fails as the first did if none answers. Null stands for all topics. */
    public CompletableFuture<Metadata.Response> ask(@Nullable List<String> topics, boolean createMissing) {
        return inquire(topics, createMissing).thenApply(Inquiry.Answer::response);
    }

    /** As {@link #ask}, for another question that any broker can answer. More than one may be asked at once. */
    public <Q extends Record, R extends Record> CompletableFuture<R> askAny(Api<Q, R> api, Q request) {
        return inquire(api, request).thenApply(Inquiry.Answer::response);
    }

    /** Makes one attempt to find the coordinator of a group or of a transactional id. */
    public CompletableFuture<Address> findCoordinator(FindCoordinator.Request request) {
        return askAny(FindCoordinator.API, request).thenApply(response -> {
            rotate();
            if (response.error() != ErrorCode.NONE) {
                throw ClientFailure.of(response.error());
            }
            return new Address(response.host(), response.port());
        });
    }

    /** Makes the next question go first to another broker than the one that answered the last. */
    public void rotate() {
        rotated = true;
    }

    /** Returns where a broker listens, if the response lists it as alive. */
    public static Optional<Address> addressOf(int brokerId, Metadata.Response response) {
        return response.brokers().stream()
                .filter(broker -> broker.nodeId() == brokerId)
                .findFirst()
                .map(Bootstrap::address);
    }

    /** Returns what the response says of a topic, and throws a {@link ClientFailure} if that is an error. */
    public static Metadata.TopicResponse topicIn(Metadata.Response response, String name) {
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

    /** As {@link #ask}, and also says who answered. */
    CompletableFuture<Inquiry.Answer<Metadata.Response>> inquire(@Nullable List<String> topics, boolean createMissing) {
        List<Metadata.TopicRequest> wanted = topics == null
                ? null
                : topics.stream().map(Metadata.TopicRequest::new).toList();
        return inquire(Metadata.API, new Metadata.Request(wanted, createMissing, false, false))
                .thenApply(answer -> {
                    answer.response().brokers().forEach(broker -> learnt.put(broker.nodeId(), address(broker)));
                    return answer;
                });
    }

    static Address address(Metadata.Broker broker) {
        return new Address(broker.host(), broker.port());
    }

    private <Q extends Record, R extends Record> CompletableFuture<Inquiry.Answer<R>> inquire(
            Api<Q, R> api, Q request) {
        return Inquiry.start(connections.loop(), candidates(), broker -> connections.send(broker, api, request))
                .thenApply(answer -> {
                    lastAnswered = answer.broker();
                    rotated = false;
                    return answer;
                });
    }

    /** The configured addresses stay on the list, because the whole cluster may come back somewhere else. */
    private List<Address> candidates() {
        var all = new LinkedHashSet<>(learnt.values());
        all.addAll(configured);
        var ring = new ArrayList<>(all);
        Collections.rotate(ring, -(ring.indexOf(lastAnswered) + (rotated ? 1 : 0)));
        return ring;
    }

    private static ClientFailure noSuchTopic(String name) {
        return new ClientFailure(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "there is no topic '" + name + "'");
    }
}
