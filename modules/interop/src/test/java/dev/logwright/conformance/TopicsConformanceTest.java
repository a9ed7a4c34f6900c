package dev.logwright.conformance;

import static org.apache.kafka.common.protocol.Errors.ELECTION_NOT_NEEDED;
import static org.apache.kafka.common.protocol.Errors.INVALID_CONFIG;
import static org.apache.kafka.common.protocol.Errors.INVALID_PARTITIONS;
import static org.apache.kafka.common.protocol.Errors.INVALID_REPLICATION_FACTOR;
import static org.apache.kafka.common.protocol.Errors.INVALID_REPLICA_ASSIGNMENT;
import static org.apache.kafka.common.protocol.Errors.INVALID_TOPIC_EXCEPTION;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.NO_REASSIGNMENT_IN_PROGRESS;
import static org.apache.kafka.common.protocol.Errors.TOPIC_ALREADY_EXISTS;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.junit.jupiter.api.Test;

class TopicsConformanceTest extends Scenarios {
    @Test
    void aTopicIsMadeGrownAndDeleted() throws Exception {
        RawPartition first = createTopic(Map.of());
        Wire broker = first.leader();
        var placed = describe(broker, name).partitions().get(0);
        softly.assertThat(placed.replicaNodes())
                .containsExactly(placed.leaderId())
                .isEqualTo(placed.isrNodes());
        softly.assertThat(placed.leaderEpoch()).isZero();
        expect("making it again", create(new NewTopic(name, 1, (short) 1)), TOPIC_ALREADY_EXISTS);

        expect("growing", growTo(NewPartitions.increaseTo(3)), NONE);
        eventually(() -> describe(broker, name).partitions().size(), count -> count == 3);
        expect("growing to the same size", growTo(NewPartitions.increaseTo(3)), INVALID_PARTITIONS);
        expect("shrinking", growTo(NewPartitions.increaseTo(2)), INVALID_PARTITIONS);
        expect(
                "growing onto no broker",
                growTo(NewPartitions.increaseTo(4, List.of(List.of(999)))),
                INVALID_REPLICA_ASSIGNMENT);

        expect("deleting", admin.deleteTopics(List.of(name)).all(), NONE);
        eventually(() -> describe(broker, name).errorCode(), code -> code == UNKNOWN_TOPIC_OR_PARTITION.code());
        expect("deleting again", admin.deleteTopics(List.of(name)).all(), UNKNOWN_TOPIC_OR_PARTITION);
        expect("growing what is gone", growTo(NewPartitions.increaseTo(4)), UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void aBadTopicIsNotMade() throws Exception {
        for (String bad : List.of("a b", "..", "é", "x".repeat(250))) {
            expect("the name " + bad, create(new NewTopic(bad, 1, (short) 1)), INVALID_TOPIC_EXCEPTION);
        }
        expect("no partitions", create(new NewTopic(name, 0, (short) 1)), INVALID_PARTITIONS);
        expect("no replicas", create(new NewTopic(name, 1, (short) 0)), INVALID_REPLICATION_FACTOR);
        expect("more replicas than brokers", create(new NewTopic(name, 1, (short) 99)), INVALID_REPLICATION_FACTOR);
        expect("no such broker", create(new NewTopic(name, Map.of(0, List.of(999)))), INVALID_REPLICA_ASSIGNMENT);
        int broker = admin.describeCluster().controller().get().id();
        expect(
                "one broker twice",
                create(new NewTopic(name, Map.of(0, List.of(broker, broker)))),
                INVALID_REPLICA_ASSIGNMENT);
        expect("no partition 0", create(new NewTopic(name, Map.of(1, List.of(broker)))), INVALID_REPLICA_ASSIGNMENT);
        var topic = new NewTopic(name, 1, (short) 1);
        expect(
                "a rehearsal",
                admin.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(true))
                        .all(),
                NONE);
        expect("no such setting", create(topic.configs(Map.of("colour", "red"))), INVALID_CONFIG);
        expect("a bad value", create(topic.configs(Map.of("retention.ms", "soon"))), INVALID_CONFIG);
        softly.assertThat(admin.listTopics().names().get()).doesNotContain(name);
    }

    @Test
    void namesThatAreNearlyTheSame() throws Exception {
        expect("the first", create(new NewTopic(name + ".a", 1, (short) 1)), NONE);
        expect("another case", create(new NewTopic(name + ".A", 1, (short) 1)), differs(NONE, INVALID_TOPIC_EXCEPTION));
        expect("_ for .", create(new NewTopic(name + "_a", 1, (short) 1)), differs(INVALID_TOPIC_EXCEPTION, NONE));
    }

    @Test
    void metadataMakesATopicOnlyIfAskedTo() {
        Wire broker = anyBroker();
        expect("not asked", describe(broker, name).errorCode(), UNKNOWN_TOPIC_OR_PARTITION);
        expect("a bad name", describe(broker, "a b").errorCode(), INVALID_TOPIC_EXCEPTION);
        expect(
                "a bad name to make",
                metadata(broker, "a b", true).topics().find("a b").errorCode(),
                INVALID_TOPIC_EXCEPTION);
        expect(
                "asked",
                metadata(broker, name, true).topics().find(name).errorCode(),
                differs(UNKNOWN_TOPIC_OR_PARTITION, NONE));
        eventually(() -> describe(broker, name).partitions().size(), count -> count == 1);
    }

    @Test
    void theOffsetsTopicIsInternal() throws Exception {
        Wire broker = coordinator(CoordinatorType.GROUP);
        softly.assertThat(describe(broker, "__consumer_offsets").isInternal()).isTrue();
        softly.assertThat(admin.listTopics().names().get()).doesNotContain("__consumer_offsets");
        var written = new RawPartition(broker, "__consumer_offsets", 0).produce(RawPartition.batch("a"));
        expect("writing to it", written.errorCode(), INVALID_TOPIC_EXCEPTION);
    }

    @Test
    void electionsAndMovesThatHaveNothingToDo() throws Exception {
        createTopic(Map.of());
        var real = new TopicPartition(name, 0);
        var missing = new TopicPartition(name, 1);
        var elected = admin.electLeaders(ElectionType.PREFERRED, Set.of(real, missing))
                .partitions()
                .get();
        softly.assertThat(elected.get(real).map(Errors::forException)).contains(ELECTION_NOT_NEEDED);
        softly.assertThat(elected.get(missing).map(Errors::forException)).contains(UNKNOWN_TOPIC_OR_PARTITION);
        var nowhere = Optional.of(new NewPartitionReassignment(List.of(999)));
        expect(
                "moving to no broker",
                admin.alterPartitionReassignments(Map.of(real, nowhere)).all(),
                INVALID_REPLICA_ASSIGNMENT);
        expect(
                "moving no partition",
                admin.alterPartitionReassignments(Map.of(missing, nowhere)).all(),
                UNKNOWN_TOPIC_OR_PARTITION);
        expect(
                "cancelling no move",
                admin.alterPartitionReassignments(Map.of(real, Optional.empty()))
                        .all(),
                NO_REASSIGNMENT_IN_PROGRESS);
        softly.assertThat(admin.listPartitionReassignments(Set.of(real))
                        .reassignments()
                        .get())
                .isEmpty();
    }

    private static MetadataResponseTopic describe(Wire broker, String topic) {
        return metadata(broker, topic, false).topics().find(topic);
    }

    private KafkaFuture<Void> create(NewTopic topic) {
        return admin.createTopics(List.of(topic)).all();
    }

    private KafkaFuture<Void> growTo(NewPartitions partitions) {
        return admin.createPartitions(Map.of(name, partitions)).all();
    }
}
