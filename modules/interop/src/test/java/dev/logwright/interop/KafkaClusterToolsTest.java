package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.embedded.EmbeddedCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.tools.ConfigCommand;
import org.apache.kafka.tools.LeaderElectionCommand;
import org.apache.kafka.tools.LogDirsCommand;
import org.apache.kafka.tools.TopicCommand;
import org.apache.kafka.tools.reassign.ReassignPartitionsCommand;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Apache Kafka's own tools for operators, against brokers on a real ZooKeeper. */
@Timeout(180)
class KafkaClusterToolsTest {
    private final EmbeddedCluster cluster = EmbeddedCluster.start(3, Map.of("auto.leader.rebalance.enable", "false"));
    private final String bootstrap = cluster.bootstrapServers();
    private final KafkaTool topics = new KafkaTool(TopicCommand::main, bootstrap);
    private final KafkaTool configs = new KafkaTool(ConfigCommand::main, bootstrap);
    private final KafkaTool election = new KafkaTool(LeaderElectionCommand::main, bootstrap);
    private final KafkaTool reassign = new KafkaTool(ReassignPartitionsCommand::main, bootstrap);
    private final KafkaTool logDirs = new KafkaTool(LogDirsCommand::main, bootstrap);

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void topicsAndTheirSettingsCanBeManaged() throws Exception {
        topics.succeeds(
                words("--create --topic orders --partitions 2 --replication-factor 3 --config retention.ms=60000"));
        assertThat(topics.fails(words("--create --topic wide --replication-factor 4")))
                .contains("4");
        eventually(() -> assertThat(topics.succeeds("--list")).contains("orders"));

        eventually(() -> topics.succeeds(words("--alter --topic orders --partitions 3")));
        eventually(() -> configs.succeeds(
                words("--alter --topic orders --add-config min.insync.replicas=2 --delete-config retention.ms")));
        eventually(() -> assertThat(describe("orders"))
                .containsPattern("PartitionCount: 3\\s+ReplicationFactor: 3\\s+Configs: min.insync.replicas=2\\R")
                .containsPattern("Partition: 2\\s+Leader: \\d\\s+Replicas: \\d,\\d,\\d\\s+Isr: \\d,\\d,\\d"));
        eventually(() -> assertThat(configs.succeeds(words("--describe --topic orders")))
                .contains("min.insync.replicas=2")
                .doesNotContain("retention.ms"));
        assertThat(configs.succeeds(words("--describe --broker 2 --all")))
                .contains("broker.id=2", "zookeeper.connect=");
        assertThat(configs.fails(words("--alter --broker 2 --add-config num.partitions=3")))
                .contains("a broker reads its own at start-up");

        topics.succeeds(words("--delete --topic orders"));
        eventually(() -> assertThat(topics.succeeds("--list")).doesNotContain("orders"));
    }

    @Test
    void leadersCanBeElectedCleanlyAndUncleanly() throws Exception {
        topics.succeeds(words("--create --topic orders --replica-assignment 2:3"));
        cluster.stop(2);
        assertThat(cluster.leader("orders", 0)).isEqualTo(3);
        eventually(() -> assertThat(topics.succeeds("--describe", "--under-replicated-partitions"))
                .contains("orders"));
        assertThat(election.fails(words("--election-type preferred --topic orders --partition 0")))
                .contains("PreferredLeaderNotAvailable");

        cluster.restart(2);
        eventually(() -> assertThat(describe("orders")).containsPattern("Leader: 3.*Isr: \\d,\\d"));
        eventually(() -> assertThat(election.succeeds(words("--election-type preferred --all-topic-partitions")))
                .contains("Successfully completed leader election (PREFERRED) for partitions orders-0"));
        eventually(() -> assertThat(cluster.leader("orders", 0)).isEqualTo(2));

        cluster.stop(3);
        cluster.stop(2);
        cluster.restart(3);
        eventually(() -> assertThat(describe("orders")).contains("Leader: none"));
        assertThat(election.succeeds(words("--election-type unclean --topic orders --partition 0")))
                .contains("Successfully completed leader election (UNCLEAN) for partitions orders-0");
        assertThat(cluster.leader("orders", 0)).isEqualTo(3);
    }

    @Test
    void partitionsMoveToANewBrokerUnderLoad() throws Exception {
        topics.succeeds(
                words("--create --topic ledger --replica-assignment 1:2,2:1,1:3 --config min.insync.replicas=2"));
        var ledger = new Ledger();
        try (var writer = new SteadyWriter(ledger, bootstrap)) {
            writer.awaitProgress("at first");
            assertThat(cluster.addBroker()).isEqualTo(4);

            String list = file("{\"version\":1,\"topics\":[{\"topic\":\"ledger\"}]}");
            String proposal =
                    reassign.succeeds("--generate", "--topics-to-move-json-file", list, "--broker-list", "3,4");
            String plan = file(
                    proposal.strip().lines().reduce((earlier, last) -> last).orElseThrow());
            assertThat(reassign.fails("--execute", "--reassignment-json-file", plan, "--throttle", "1000000"))
                    .contains("Logwright does not throttle replication");
            assertThat(describe("ledger")).doesNotContainPattern("Replicas: [\\d,]*4");

            assertThat(reassign.succeeds("--execute", "--reassignment-json-file", plan))
                    .contains("Successfully started partition reassignments for ledger-0,ledger-1,ledger-2");
            eventually(() -> assertThat(reassign.succeeds("--verify", "--reassignment-json-file", plan))
                    .contains("ledger-0 is completed", "ledger-1 is completed", "ledger-2 is completed")
                    .contains("Clearing broker-level throttles", "Clearing topic-level throttles"));
            writer.awaitProgress("after the move");
        }

        assertThat(logDirs.succeeds(words("--describe --broker-list 4"))).containsPattern("ledger-2\",\"size\":[1-9]");
        eventually(() -> assertThat(logDirs.succeeds(words("--describe --broker-list 1,2")))
                .doesNotContain("ledger"));
        assertThat(ledger.verify(bootstrap, "after the move")).isGreaterThanOrEqualTo(ledger.sent());
    }

    @Test
    void aMoveThatCannotEndIsListedAndCanBeCancelled() throws Exception {
        topics.succeeds(words("--create --topic orders --replica-assignment 1:2"));
        cluster.stop(3);
        // The tool itself will not start a move to a broker that is down.
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
            var move = Optional.of(new NewPartitionReassignment(List.of(1, 3)));
            admin.alterPartitionReassignments(Map.of(new TopicPartition("orders", 0), move))
                    .all()
                    .get();
        }
        String plan =
                file("{\"version\":1,\"partitions\":[{\"topic\":\"orders\",\"partition\":0,\"replicas\":[1,3]}]}");

        assertThat(reassign.succeeds("--list")).contains("orders-0: replicas: 1,3,2. adding: 3. removing: 2.");
        assertThat(reassign.succeeds("--verify", "--reassignment-json-file", plan))
                .contains("still in progress");
        assertThat(reassign.succeeds("--cancel", "--preserve-throttles", "--reassignment-json-file", plan))
                .contains("Successfully cancelled");

        assertThat(reassign.succeeds("--list")).contains("No partition reassignments found");
        eventually(() -> assertThat(describe("orders")).containsPattern("Replicas: 1,2\\s"));
    }

    private String describe(String topic) throws Exception {
        return topics.succeeds("--describe", "--topic", topic);
    }

    private String file(String text) throws Exception {
        return Files.writeString(Files.createTempFile(folder, "plan", ".json"), text)
                .toString();
    }

    private static String[] words(String line) {
        return line.split(" ", -1);
    }

    /** A tool asks whichever broker it likes, and that one may hear of a change a moment after another. */
    private static void eventually(ThrowingRunnable check) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(check);
    }
}
