package dev.logwright.embedded;

import static java.util.stream.Collectors.toSet;

import dev.logwright.runtime.Address;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.Metadata;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds out which of the running brokers does what, by asking them as a client would. */
final class Roles implements AutoCloseable {
    private static final byte GROUP = 0;
    private static final int NOBODY = -1;

    private final Map<Integer, Address> running;
    private final Survey survey;

    Roles(Map<Integer, Address> running) {
        this.running = running;
        survey = new Survey(running.values());
    }

    /** Waits until each running broker knows of all the others, and of no broker that has gone. */
    void awaitMembers() {
        survey.agreed(
                "which brokers there are",
                broker -> metadata(broker, List.of()).brokers().stream()
                        .map(Metadata.Broker::nodeId)
                        .collect(toSet()),
                running.keySet()::equals);
    }

    /** Waits until each running broker knows the topic, and a running broker leads each of its partitions. */
    void awaitLeaders(String topic) {
        leaders(topic, ids -> !ids.isEmpty() && running.keySet().containsAll(ids));
    }

    int leader(String topic, int partition) {
        List<Integer> leaders =
                leaders(topic, ids -> partition < 0 || partition >= ids.size() || isRunning(ids.get(partition)));
        if (partition < 0 || partition >= leaders.size()) {
            throw new IllegalArgumentException(
                    leaders.isEmpty()
                            ? "there is no topic '" + topic + "'"
                            : "the topic '" + topic + "' has no partition " + partition);
        }
        return leaders.get(partition);
    }

    int coordinator(String groupId) {
        var request = new FindCoordinator.Request(groupId, GROUP);
        return survey.agreed(
                "a coordinator for the group '" + groupId + "'",
                broker -> Optional.of(survey.ask(broker, FindCoordinator.API, request))
                        .filter(response -> response.error() == ErrorCode.NONE)
                        .map(FindCoordinator.Response::nodeId)
                        .orElse(NOBODY),
                this::isRunning);
    }

    int controller() {
        return survey.agreed(
                "a controller", broker -> metadata(broker, List.of()).controllerId(), this::isRunning);
    }

    @Override
    public void close() {
        survey.close();
    }

    private boolean isRunning(int broker) {
        return running.containsKey(broker);
    }

    private List<Integer> leaders(String topic, Predicate<List<Integer>> settled) {
        return survey.agreed(
                "leaders for the topic '" + topic + "'",
                broker -> metadata(broker, List.of(new Metadata.TopicRequest(topic))).topics().stream()
                        .flatMap(described -> described.partitions().stream())
                        .map(Metadata.PartitionResponse::leaderId)
                        .toList(),
                settled);
    }

    private Metadata.Response metadata(Address broker, List<Metadata.TopicRequest> topics) {
        return survey.ask(broker, Metadata.API, new Metadata.Request(topics, false, false, false));
    }
}
