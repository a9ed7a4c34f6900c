package dev.logwright.clients.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Three simulated brokers that share one topic's logs, so that a test can move leaders and stage failures at will. */
public final class MockCluster {
    public static final String TOPIC = "orders";
    public static final int BROKERS = 3;
    public static final int PARTITIONS = 4;

    public final SimulatedLoop loop;
    public final Environment environment;

    /** What to do, in turn, with the next batches that reach their leader. A network error loses just the answer. */
    public final Deque<ErrorCode> produceFaults = new ArrayDeque<>();

    /** The bytes of batches in each Produce request. */
    public final List<Integer> produceSizes = new ArrayList<>();

    /** Whether the brokers read requests and never answer. */
    public boolean silent;

    /** How many Produce requests the brokers have read, answered or not. */
    public int produceRequests;

    long producerIds;

    private final List<MockPartition> partitions = new ArrayList<>();
    private final Map<Integer, MockBroker> brokers = new TreeMap<>();

    public MockCluster(long seed) {
        loop = new SimulatedLoop(seed);
        environment = new Environment(
                loop, loop, new SplittableRandom(seed), new SimulatedDisk(seed), new SimulatedNetwork(loop, seed));
        IntStream.range(0, PARTITIONS).forEach(index -> addPartition());
        heal();
    }

    /** Settings that name only the first broker, and then the given names and values. */
    public static Map<String, Object> settings(Object... pairs) {
        var settings = new TreeMap<String, Object>(Map.of("bootstrap.servers", address(0)));
        for (int i = 0; i < pairs.length; i += 2) {
            settings.put((String) pairs[i], pairs[i + 1]);
        }
        return settings;
    }

    public MockPartition partition(int index) {
        return partitions.get(index);
    }

    public void addPartition() {
        partitions.add(new MockPartition(partitions.size() % BROKERS));
    }

    public void start(int id) {
        brokers.computeIfAbsent(id, key -> new MockBroker(this, id));
    }

    public void stop(int id) {
        Optional.ofNullable(brokers.remove(id)).ifPresent(MockBroker::stop);
    }

    /** Perhaps moves a leader, or stops or starts a broker, and lets a little time pass. */
    public void disturb(SplittableRandom random) {
        switch (random.nextInt(12)) {
            case 0 -> partition(random.nextInt(PARTITIONS)).leader = random.nextInt(BROKERS);
            case 1 -> stop(random.nextInt(BROKERS));
            case 2, 3 -> start(random.nextInt(BROKERS));
            default -> loop.advance(random.nextInt(40));
        }
    }

    public void heal() {
        IntStream.range(0, BROKERS).forEach(this::start);
    }

    /** Waits for the future, which must fail, and returns why. */
    public ClientFailure failureOf(CompletableFuture<?> future) {
        loop.runUntil(future::isDone);
        assertThat(future).isCompletedExceptionally();
        return ClientFailure.from(future.handle((value, failure) -> failure).join());
    }

    static Address address(int id) {
        return new Address("broker" + id, 9092);
    }

    Metadata.Response describe(Metadata.Request request) {
        List<Metadata.Broker> alive = brokers.keySet().stream()
                .map(id ->
                        new Metadata.Broker(id, address(id).host(), address(id).port(), null))
                .toList();
        List<Metadata.TopicResponse> topics =
                request.topics().stream().map(topic -> describe(topic.name())).toList();
        return new Metadata.Response(0, alive, "mock", 0, topics, 0);
    }

    private Metadata.TopicResponse describe(String topic) {
        if (!topic.equals(TOPIC)) {
            return new Metadata.TopicResponse(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, topic, false, List.of(), 0);
        }
        List<Metadata.PartitionResponse> leaders = IntStream.range(0, partitions.size())
                .mapToObj(i -> new Metadata.PartitionResponse(
                        ErrorCode.NONE,
                        i,
                        partition(i).leader,
                        partition(i).leaderEpoch,
                        List.of(),
                        List.of(),
                        List.of()))
                .toList();
        return new Metadata.TopicResponse(ErrorCode.NONE, topic, false, leaders, 0);
    }
}
