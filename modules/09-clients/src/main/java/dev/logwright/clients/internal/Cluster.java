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
 * date at any moment. A broker that is asked in error says so, and the client then asks again. The broker that it asks
 * may be out of date too, so each question goes to the next one, and news of an older leader epoch is ignored.
 */
public final class Cluster {
    private record Topic(int partitionCount, Map<Integer, Address> leaders, long trustedUntil) {}

    private final Environment environment;
    private final Bootstrap bootstrap;
    private final boolean createMissing;

    /** Nothing fails when a topic gains partitions, so only asking now and then reveals it. */
    private final long maxAgeMillis;

    private final LeaderEpochs epochs = new LeaderEpochs();
    private final Map<String, Topic> topics = new LinkedHashMap<>();
    private final Map<String, CompletableFuture<Integer>> lookups = new LinkedHashMap<>();

    /** With {@code createMissing}, asking about a topic makes it, if the broker allows that. */
    public Cluster(
            Environment environment,
            Bootstrap bootstrap,
            Connections connections,
            long maxAgeMillis,
            boolean createMissing) {
        this.environment = environment;
        this.bootstrap = bootstrap;
        this.maxAgeMillis = maxAgeMillis;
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

    /** Returns the epoch of the leader that was last found, or -1 if there was none or the brokers do not say. */
    public int leaderEpoch(TopicPartition partition) {
        return epochs.of(partition);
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

    /**
     * Forgets a partition's leader, if a request to it is to be tried again. A leader that is cut off from its cluster
     * does not know that it has been replaced, and only says that it ran out of time or replicas.
     */
    public void reconsider(TopicPartition partition, ClientFailure failure) {
        Topic known = topics.get(partition.topic());
        if (known != null && failure.error().isRetriable()) {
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
                        bootstrap.inquire(List.of(name), createMissing).thenApply(answer -> learn(answer, name)),
                        topic -> {
                            lookups.remove(name);
                            result.complete(topic.partitionCount());
                        },
                        failure -> {
                            lookups.remove(name);
                            result.completeExceptionally(failure);
                        });
        return result;
    }

    private Topic learn(Inquiry.Answer<Metadata.Response> answer, String name) {
        bootstrap.rotate();
        Metadata.Response response = answer.response();
        List<Metadata.PartitionResponse> partitions =
                Bootstrap.topicIn(response, name).partitions();
        if (partitions.isEmpty()) {
            throw new ClientFailure(ErrorCode.LEADER_NOT_AVAILABLE, "'" + name + "' has no partitions yet");
        }
        long now = environment.clock().monotonicMillis();
        List<Address> alive =
                response.brokers().stream().map(Bootstrap::address).toList();
        var leaders = new TreeMap<>(topics.containsKey(name) ? topics.get(name).leaders() : Map.of());
        for (Metadata.PartitionResponse partition : partitions) {
            int index = partition.index();
            if (epochs.hear(new TopicPartition(name, index), partition.leaderEpoch(), answer.broker(), alive, now)) {
                leaders.remove(index);
                Bootstrap.addressOf(partition.leaderId(), response).ifPresent(leader -> leaders.put(index, leader));
            }
        }
        var topic = new Topic(partitions.size(), leaders.headMap(partitions.size()), now + maxAgeMillis);
        topics.put(name, topic);
        return topic;
    }

    private static ClientFailure noLeader(TopicPartition partition, int partitionCount) {
        return partition.partition() < partitionCount
                ? ClientFailure.of(ErrorCode.LEADER_NOT_AVAILABLE)
                : noSuchPartition(partition.topic(), partitionCount);
    }
}
