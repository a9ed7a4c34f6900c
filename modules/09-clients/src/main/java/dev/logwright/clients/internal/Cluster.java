package dev.logwright.clients.internal;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * What a client believes about its topics: how many partitions each has, and who leads them. The belief may be out of
 * date at any moment. A broker that is asked in error says so, and the client then asks again.
 */
public final class Cluster {
    /** Nothing fails when a topic gains partitions, so only asking now and then reveals it. */
    private static final long MAX_AGE_MILLIS = 300_000;

    private record Topic(int partitionCount, Map<Integer, Address> leaders, long trustedUntil) {}

    private final Environment environment;
    private final Bootstrap bootstrap;
    private final boolean createMissing;
    private final Map<String, Topic> topics = new LinkedHashMap<>();
    private final Map<String, CompletableFuture<Integer>> lookups = new LinkedHashMap<>();

    /** With {@code createMissing}, asking about a topic makes it, if the broker allows that. */
    public Cluster(Environment environment, ClientSettings settings, Connections connections, boolean createMissing) {
        this.environment = environment;
        this.bootstrap = new Bootstrap(connections, settings.bootstrapServers());
        this.createMissing = createMissing;
        connections.onEnded(this::forgetLeadersAt);
    }

    /** How many partitions the topic had when it was last seen, or 0 if it never was. */
    public int partitionCount(String topic) {
        Topic known = topics.get(topic);
        return known == null ? 0 : known.partitionCount();
    }

    /** Whether a leader is known for the partition, however long ago that was learnt. */
    public boolean hasLeader(String topic, int partition) {
        Topic known = topics.get(topic);
        return known != null && known.leaders().containsKey(partition);
    }

    /** Returns the partition's leader, unless it is unknown or was learnt too long ago. */
    public Optional<Address> leader(TopicPartition partition) {
        return Optional.ofNullable(topics.get(partition.topic()))
                .filter(known -> environment.clock().monotonicMillis() < known.trustedUntil())
                .map(known -> known.leaders().get(partition.partition()));
    }

    /** Returns the partition's leader, and makes one attempt to find it if need be. */
    public CompletableFuture<Address> findLeader(TopicPartition partition) {
        return leader(partition)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> lookUp(partition.topic())
                        .thenApply(count -> leader(partition).orElseThrow(() -> noLeader(partition, count))));
    }

    /** Makes one attempt to learn about a topic afresh, and returns how many partitions it has. */
    public CompletableFuture<Integer> lookUp(String topic) {
        return lookups.computeIfAbsent(topic, this::startLookUp);
    }

    /** Forgets a partition's leader, if a request failed in a way that suggests that it has moved. */
    public void reconsider(TopicPartition partition, ClientFailure failure) {
        Topic known = topics.get(partition.topic());
        if (known != null && failure.error().needsFreshMetadata()) {
            known.leaders().remove(partition.partition());
        }
    }

    public static ClientFailure noSuchPartition(String topic, int partitionCount) {
        return new ClientFailure(
                ErrorCode.UNKNOWN_TOPIC_OR_PARTITION,
                "the last partition of '" + topic + "' is " + (partitionCount - 1));
    }

    /** With {@code acks=0} there is no response, so hanging up is a broker's only way to say that it does not lead. */
    private void forgetLeadersAt(Address broker) {
        topics.values().forEach(topic -> topic.leaders().values().removeIf(broker::equals));
    }

    private CompletableFuture<Integer> startLookUp(String name) {
        var result = new CompletableFuture<Integer>();
        environment
                .loop()
                .when(
                        bootstrap.ask(List.of(name), createMissing).thenApply(response -> read(response, name)),
                        topic -> {
                            lookups.remove(name);
                            topics.put(name, topic);
                            result.complete(topic.partitionCount());
                        },
                        failure -> {
                            lookups.remove(name);
                            result.completeExceptionally(failure);
                        });
        return result;
    }

    private Topic read(Metadata.Response response, String name) {
        List<Metadata.PartitionResponse> partitions =
                Bootstrap.topicIn(response, name).partitions();
        if (partitions.isEmpty()) {
            throw new ClientFailure(ErrorCode.LEADER_NOT_AVAILABLE, "'" + name + "' has no partitions yet");
        }
        var leaders = new TreeMap<Integer, Address>();
        for (Metadata.PartitionResponse partition : partitions) {
            Bootstrap.addressOf(partition.leaderId(), response)
                    .ifPresent(leader -> leaders.put(partition.index(), leader));
        }
        return new Topic(partitions.size(), leaders, environment.clock().monotonicMillis() + MAX_AGE_MILLIS);
    }

    private static ClientFailure noLeader(TopicPartition partition, int partitionCount) {
        return partition.partition() < partitionCount
                ? ClientFailure.of(ErrorCode.LEADER_NOT_AVAILABLE)
                : noSuchPartition(partition.topic(), partitionCount);
    }
}
