package dev.logwright.broker.handler;

import static dev.logwright.wire.ErrorCode.INVALID_TOPIC_EXCEPTION;
import static dev.logwright.wire.ErrorCode.LEADER_NOT_AVAILABLE;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
import static dev.logwright.wire.message.Metadata.OPERATIONS_OMITTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.runtime.Address;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Metadata.PartitionResponse;
import dev.logwright.wire.message.Metadata.TopicResponse;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.UniqueElements;
import org.junit.jupiter.api.Test;

class MetadataAnswerTest {
    private static final Placement ON_ONE = Placement.on(List.of(1));
    private static final Cluster SHOP =
            cluster(List.of(1), topic("orders", ON_ONE), topic("audit", ON_ONE), topic("__consumer_offsets", ON_ONE));
    private static final List<String> ALL = List.of("__consumer_offsets", "audit", "orders");

    @Test
    void namedTopicsAreWantedOnceEachInTheOrderAsked() {
        assertThat(wanted(List.of("orders", "nowhere", "orders", "audit"), 9))
                .as("asked for orders, nowhere, orders, audit; a topic need not exist to be asked about")
                .isEqualTo(List.of("orders", "nowhere", "audit"));
        assertThat(wanted(List.of("orders"), 0))
                .as("asked for orders in version 0")
                .isEqualTo(List.of("orders"));
    }

    @Test
    void aNullListMeansEveryTopicInOrderOfName() {
        assertThat(wanted(null, 1)).as("all topics, internal ones too").isEqualTo(ALL);
    }

    @Test
    void anEmptyListMeansEveryTopicOnlyInVersionZero() {
        assertThat(wanted(List.of(), 0)).as("an empty list in version 0").isEqualTo(ALL);
        for (int version = 1; version <= 9; version++) {
            assertThat(wanted(List.of(), version))
                    .as("an empty list in version %d", version)
                    .isEqualTo(List.of());
        }
    }

    @Test
    void theClusterIsDescribedEvenIfNoTopicIs() {
        var nodes =
                List.of(new Node(7, new Address("seven", 9097), "east"), new Node(2, new Address("two", 9092), null));

        Metadata.Response response = describe(new Cluster("shop", 2, nodes, SHOP.topics()));

        assertThat(response.brokers())
                .as("every running broker, in the cluster's order")
                .isEqualTo(List.of(
                        new Metadata.Broker(7, "seven", 9097, "east"), new Metadata.Broker(2, "two", 9092, null)));
        assertThat(response.clusterId()).as("the cluster's id").isEqualTo("shop");
        assertThat(response.controllerId()).as("the controller's id").isEqualTo(2);
        assertThat(response.topics()).as("no names were given").isEqualTo(List.of());
        assertThat(response.throttleTimeMs()).as("the throttle time").isEqualTo(0);
        assertThat(response.clusterAuthorizedOperations())
                .as("the authorized operations are OPERATIONS_OMITTED")
                .isEqualTo(OPERATIONS_OMITTED);
    }

    @Test
    void aTopicListsItsPartitionsInOrder() {
        var moved = new Placement(2, 5, List.of(3, 2, 1), List.of(2, 1), List.of(3));

        assertThat(describe(cluster(List.of(1, 2), topic("orders", moved, ON_ONE)), "orders")
                        .topics())
                .as("partition 0 is %s, and partition 1 is %s", moved, ON_ONE)
                .isEqualTo(List.of(found(
                        "orders",
                        new PartitionResponse(NONE, 0, 2, 5, List.of(3, 2, 1), List.of(2, 1), List.of(3)),
                        new PartitionResponse(NONE, 1, 1, 0, List.of(1), List.of(1), List.of()))));
    }

    @Test
    void aMissingTopicIsAnsweredWithItsOwnError() {
        assertThat(describe(SHOP, "nowhere", "bad name").topics())
                .as("each has the error that whyMissing gives for its name, and no partitions")
                .isEqualTo(List.of(
                        new TopicResponse(UNKNOWN_TOPIC_OR_PARTITION, "nowhere", false, List.of(), OPERATIONS_OMITTED),
                        new TopicResponse(INVALID_TOPIC_EXCEPTION, "bad name", false, List.of(), OPERATIONS_OMITTED)));
    }

    @Test
    void topicsAreAnsweredInTheOrderGiven() {
        assertThat(describe(SHOP, "orders", "nowhere", "audit").topics().stream()
                        .map(topic -> topic.name() + ": " + topic.error().name())
                        .toList())
                .as("a missing topic keeps its place, and does not spoil the others")
                .isEqualTo(List.of("orders: NONE", "nowhere: UNKNOWN_TOPIC_OR_PARTITION", "audit: NONE"));
    }

    @Test
    void internalTopicsAreMarkedWhetherOrNotTheyExist() {
        assertThat(describe(SHOP, "__consumer_offsets", "__transaction_state", "__mine", "orders").topics().stream()
                        .filter(TopicResponse::isInternal)
                        .map(TopicResponse::name)
                        .toList())
                .as("of __consumer_offsets, __transaction_state, __mine and orders, those that Topic.isInternal names")
                .isEqualTo(List.of("__consumer_offsets", "__transaction_state"));
    }

    @Test
    void aLeaderThatIsNotRunningIsNoLeader() {
        var orphan = new Placement(3, 4, List.of(3, 1), List.of(3), List.of());

        assertThat(describe(cluster(List.of(1), topic("orders", orphan)), "orders")
                        .topics())
                .as("broker 3 is the leader, but only broker 1 runs: the partition has an error, and the topic none")
                .isEqualTo(List.of(found(
                        "orders",
                        new PartitionResponse(LEADER_NOT_AVAILABLE, 0, -1, 4, List.of(3, 1), List.of(3), List.of()))));
    }

    @Test
    void partitionsThatArePlacedAlikeKeepTheirOwnNumbers() {
        assertThat(partitionsOf(cluster(List.of(1), topic("orders", ON_ONE, ON_ONE, ON_ONE))).stream()
                        .map(PartitionResponse::index)
                        .toList())
                .as("the numbers of three partitions, all on broker 1")
                .isEqualTo(List.of(0, 1, 2));
    }

    @Property
    void aClientIsSentOnlyToBrokersThatTheSameAnswerLists(
            @ForAll @Size(max = 4) @UniqueElements List<@IntRange(max = 4) Integer> running,
            @ForAll @Size(min = 1, max = 6) List<@IntRange(min = -1, max = 4) Integer> leaders) {
        List<Integer> replicas = List.of(4, 3, 2, 1, 0);
        Placement[] placements = leaders.stream()
                .map(leader -> new Placement(leader, 9, replicas, List.of(2, 0), List.of(1)))
                .toArray(Placement[]::new);
        Cluster cluster = cluster(running, topic("orders", placements));

        assertThat(describe(cluster, "orders").brokers().stream()
                        .map(Metadata.Broker::nodeId)
                        .toList())
                .as("the running brokers, whether or not they lead anything")
                .isEqualTo(running);
        List<PartitionResponse> partitions = partitionsOf(cluster);
        assertThat(partitions.size())
                .as("every partition is listed, with a leader or without")
                .isEqualTo(leaders.size());
        for (int index = 0; index < leaders.size(); index++) {
            boolean runs = running.contains(leaders.get(index));
            assertThat(partitions.get(index))
                    .as("partition %d, whose leader %s", index, runs ? "is running" : "is not running")
                    .isEqualTo(new PartitionResponse(
                            runs ? NONE : LEADER_NOT_AVAILABLE,
                            index,
                            runs ? leaders.get(index) : -1,
                            9,
                            replicas,
                            List.of(2, 0),
                            List.of(1)));
        }
    }

    private static List<String> wanted(List<String> names, int version) {
        var topics = names == null
                ? null
                : names.stream().map(Metadata.TopicRequest::new).toList();
        return MetadataAnswer.topicsWanted(new Metadata.Request(topics, true, false, false), version, SHOP);
    }

    private static Metadata.Response describe(Cluster cluster, String... names) {
        return MetadataAnswer.describe(cluster, List.of(names), MetadataAnswerTest::whyMissing);
    }

    private static List<PartitionResponse> partitionsOf(Cluster cluster) {
        List<TopicResponse> topics = describe(cluster, "orders").topics();
        assertThat(topics.size()).as("one answer for one name").isEqualTo(1);
        return topics.get(0).partitions();
    }

    private static ErrorCode whyMissing(String name) {
        return name.contains(" ") ? INVALID_TOPIC_EXCEPTION : UNKNOWN_TOPIC_OR_PARTITION;
    }

    private static TopicResponse found(String name, PartitionResponse... partitions) {
        return new TopicResponse(NONE, name, false, List.of(partitions), OPERATIONS_OMITTED);
    }

    private static Topic topic(String name, Placement... partitions) {
        return new Topic(name, new UUID(1, name.hashCode()), List.of(partitions), Map.of());
    }

    private static Cluster cluster(List<Integer> running, Topic... topics) {
        var byName = new TreeMap<String, Topic>();
        Stream.of(topics).forEach(topic -> byName.put(topic.name(), topic));
        List<Node> nodes = running.stream()
                .map(id -> new Node(id, new Address("broker-" + id, 9092), null))
                .toList();
        return new Cluster("shop", 1, nodes, byName);
    }
}
