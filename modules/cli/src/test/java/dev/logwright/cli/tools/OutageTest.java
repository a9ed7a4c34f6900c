package dev.logwright.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Admin;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools, and the admin client under them, when brokers are down. */
class OutageTest {
    private EmbeddedCluster cluster;

    @Test
    @WithCluster(brokers = 3)
    void theFiltersShowWhatAnOutageDidAndAStuckMoveCanBeCancelled(EmbeddedCluster cluster, @TempDir Path dir)
            throws IOException {
        this.cluster = cluster;
        run("topics --create --topic t --replica-assignment 1:2,3:1 --config min.insync.replicas=2")
                .lines();
        run("topics --create --topic lone --replica-assignment 3").lines();
        run("groups --reset-offsets --group g --topic lone --topic t:0 --to-earliest --execute")
                .lines();
        assertThat(describe("--under-replicated-partitions --topic t")).isEmpty();

        cluster.stop(3);

        String shrunk = "Topic: t Partition: 1 Leader: 1 Replicas: 3,1 Isr: 1";
        String offline = "Topic: lone Partition: 0 Leader: none Replicas: 3 Isr:";
        await().atMost(Duration.ofSeconds(20))
                .untilAsserted(
                        () -> assertThat(describe("--under-min-isr-partitions")).containsExactly(offline, shrunk));
        assertThat(describe("--unavailable-partitions")).containsExactly(offline);
        assertThat(describe("--under-replicated-partitions --topic t")).containsExactly(shrunk);
        assertThat(describe("--at-min-isr-partitions --topic t"))
                .containsExactly("Topic: t Partition: 0 Leader: 1 Replicas: 1,2 Isr: 1,2");
        assertThat(run("groups --describe --group g").rows()).endsWith("g lone 0 0 - - - - -", "g t 0 0 0 0 - - -");
        try (var admin = new Admin(Map.of("bootstrap.servers", cluster.bootstrapServers()))) {
            assertThatThrownBy(() -> admin.electPreferredLeaders(List.of(new TopicPartition("t", 1))))
                    .hasMessage("Could not elect leaders: the preferred replica is down or not in sync (t-1).");
        }

        // With no leader to copy from, this move cannot finish.
        Path plan = Files.writeString(
                dir.resolve("plan.json"), "{\"partitions\":[{\"topic\":\"lone\",\"partition\":0,\"replicas\":[2]}]}");
        run("reassign --execute --reassignment-json-file ?", plan).lines();
        assertThat(run("reassign --list").lines())
                .containsExactly("Current partition reassignments:", "lone-0: replicas: 2,3. adding: 2. removing: 3.");
        assertThat(run("reassign --verify --reassignment-json-file ?", plan).out())
                .contains("lone-0 is still in progress.");
        assertThat(run("reassign --execute --reassignment-json-file ?", plan).failure())
                .contains("--additional");
        await().untilAsserted(() -> assertThat(describe("--topic lone"))
                .satisfiesExactly(
                        heading -> assertThat(heading).contains("ReplicationFactor: 1 "),
                        row -> assertThat(row).endsWith("Adding Replicas: 2 Removing Replicas: 3")));
        assertThat(run("reassign --cancel --reassignment-json-file ?", plan).lines())
                .containsExactly("Successfully cancelled partition reassignment for: lone-0");
        assertThat(run("reassign --list").lines()).containsExactly("No partition reassignments found.");
    }

    private List<String> describe(String words) {
        return run("topics --describe --exclude-internal " + words).rows();
    }

    private Outcome run(String words, Object... values) {
        return Invocation.of(cluster.bootstrapServers(), words, values).run();
    }
}
