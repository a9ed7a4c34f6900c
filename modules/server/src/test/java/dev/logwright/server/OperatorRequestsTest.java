package dev.logwright.server;

import static dev.logwright.wire.message.DescribeConfigs.RESOURCE_BROKER;
import static dev.logwright.wire.message.DescribeConfigs.RESOURCE_TOPIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AlterPartitionReassignments;
import dev.logwright.wire.message.AlterPartitionReassignments.PartitionRequest;
import dev.logwright.wire.message.DescribeLogDirs;
import dev.logwright.wire.message.ElectLeaders;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.IncrementalAlterConfigs;
import dev.logwright.wire.message.ListPartitionReassignments;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What Kafka's tools for a cluster ask of a broker that is alone. */
class OperatorRequestsTest {
    private final SimulatedBroker broker = new SimulatedBroker(Seed.value(), Map.of("broker.id", "1"));

    @BeforeEach
    void makeATopic() {
        assertThat(broker.create("orders", 2)).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void anElectionIsAnsweredForEachPartitionHoweverManyAreNamed() {
        List<Integer> many = IntStream.range(-1, 6_000).boxed().toList();
        var named = List.of(
                new ElectLeaders.TopicRequest("orders", many), new ElectLeaders.TopicRequest("orders", List.of(0)));

        var response = broker.call(ElectLeaders.API, new ElectLeaders.Request(ElectLeaders.PREFERRED, named, 1_000));

        assertThat(response.topics().get(0).partitions())
                .extracting(ElectLeaders.PartitionResponse::error)
                .containsExactlyElementsOf(many.stream()
                        .map(index -> index == 0 || index == 1
                                ? ErrorCode.ELECTION_NOT_NEEDED
                                : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION)
                        .toList());
    }

    @Test
    void anElectionOfEverythingLeavesOutWhatNeedsNone() {
        assertThat(broker.call(ElectLeaders.API, new ElectLeaders.Request(ElectLeaders.UNCLEAN, null, 1_000)))
                .isEqualTo(new ElectLeaders.Response(0, ErrorCode.NONE, List.of()));
        assertThat(broker.call(ElectLeaders.API, new ElectLeaders.Request((byte) 2, null, 1_000))
                        .error())
                .isEqualTo(ErrorCode.INVALID_REQUEST);
    }

    @Test
    void aPartitionCanBeMovedOnlyToWhereItIs() {
        var moves = List.of(
                new PartitionRequest(0, List.of(1)),
                new PartitionRequest(0, List.of(2)),
                new PartitionRequest(0, List.of()),
                new PartitionRequest(1, null),
                new PartitionRequest(2, List.of(1)));

        var response = broker.call(
                AlterPartitionReassignments.API,
                new AlterPartitionReassignments.Request(
                        1_000, List.of(new AlterPartitionReassignments.TopicRequest("orders", moves))));

        assertThat(response.topics().get(0).partitions())
                .extracting(AlterPartitionReassignments.PartitionResponse::error)
                .containsExactly(
                        ErrorCode.NONE,
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        ErrorCode.NO_REASSIGNMENT_IN_PROGRESS,
                        ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(broker.call(ListPartitionReassignments.API, new ListPartitionReassignments.Request(1_000, null))
                        .topics())
                .isEmpty();
    }

    @Test
    void theDataDirectoryShowsTheSizeOfEachReplicaThatIsAskedFor() {
        broker.produce("orders", "one");

        var all = broker.call(DescribeLogDirs.API, new DescribeLogDirs.Request(null));
        var some = broker.call(
                DescribeLogDirs.API,
                new DescribeLogDirs.Request(List.of(new DescribeLogDirs.TopicRequest("orders", List.of(1, 7)))));

        long stored = Requests.only(broker.call(Fetch.API, Requests.fetch("orders", 0, 0)))
                .records()
                .size();
        assertThat(all.directories().get(0).logDir())
                .isEqualTo(SimulatedBroker.DATA.toAbsolutePath().toString());
        assertThat(all.directories().get(0).topics().get(0).partitions())
                .extracting(DescribeLogDirs.PartitionResponse::index, DescribeLogDirs.PartitionResponse::size)
                .containsExactlyInAnyOrder(tuple(0, stored), tuple(1, 0L));
        assertThat(some.directories().get(0).topics().get(0).partitions())
                .extracting(DescribeLogDirs.PartitionResponse::index)
                .containsExactly(1);
    }

    @Test
    void throttlesCanBeDeletedButNotSet() {
        String rate = "leader.replication.throttled.rate";
        String replicas = "leader.replication.throttled.replicas";

        assertThat(alter(RESOURCE_BROKER, "1", rate, IncrementalAlterConfigs.DELETE)
                        .error())
                .isEqualTo(ErrorCode.NONE);
        assertThat(alter(RESOURCE_TOPIC, "orders", replicas, IncrementalAlterConfigs.DELETE)
                        .error())
                .isEqualTo(ErrorCode.NONE);
        assertThat(alter(RESOURCE_BROKER, "1", rate, IncrementalAlterConfigs.SET)
                        .errorMessage())
                .contains("does not throttle", rate);
        assertThat(alter(RESOURCE_TOPIC, "orders", replicas, IncrementalAlterConfigs.SET)
                        .errorMessage())
                .contains("does not throttle", replicas);
        assertThat(alter(RESOURCE_BROKER, "1", "num.partitions", IncrementalAlterConfigs.SET)
                        .errorMessage())
                .contains("a broker reads its own at start-up");
    }

    private IncrementalAlterConfigs.ResourceResponse alter(byte type, String name, String setting, byte operation) {
        var edit = new IncrementalAlterConfigs.Config(setting, operation, "1");
        var resource = new IncrementalAlterConfigs.ResourceRequest(type, name, List.of(edit));
        return broker.call(IncrementalAlterConfigs.API, new IncrementalAlterConfigs.Request(List.of(resource), false))
                .resources()
                .get(0);
    }
}
