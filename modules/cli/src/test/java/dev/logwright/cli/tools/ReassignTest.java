package dev.logwright.cli.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.pubsub.TopicPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Needs brokers 1, 2 and 3. */
class ReassignTest {
    @RegisterExtension
    static final Bench BENCH = new Bench(3);

    private final String topic = Bench.name("moving");

    @TempDir
    Path dir;

    @Test
    void aGeneratedPlanMovesTheRecordsAndTheOldOneMovesThemBack() throws IOException {
        BENCH.run("topics --create --topic ? --replica-assignment 1:2,2:1", topic)
                .lines();
        BENCH.command("produce --topic ?", topic).reading("a\nb\n").lines();
        Path topics = Files.writeString(
                dir.resolve("topics.json"), "{\"topics\":[{\"topic\":\"" + topic + "\"}],\"version\":1}");

        List<String> generated = BENCH.run("reassign --generate --topics-to-move-json-file ? --broker-list 3,2", topics)
                .lines();
        assertThat(generated)
                .containsExactly(
                        "Current partition replica assignment",
                        json("1,2", "2,1"),
                        "",
                        "Proposed partition reassignment configuration",
                        json("3,2", "2,3"));

        carryOut(generated.get(4));
        assertThat(BENCH.run("topics --describe --topic ?", topic).out()).contains("Replicas: 3,2", "Replicas: 2,3");
        assertThat(BENCH.run("consume --topic ? --from-beginning --max-messages 2", topic)
                        .lines())
                .containsExactlyInAnyOrder("a", "b");

        Path back = Files.writeString(dir.resolve("back.json"), generated.get(1));
        Outcome notYet = BENCH.run("reassign --verify --reassignment-json-file ?", back);
        assertThat(notYet.out()).contains("partition " + topic + "-0, but replica set is 3,2 rather than 1,2.");
        assertThat(notYet.failure()).contains("--execute");
        carryOut(generated.get(1));
        assertThat(BENCH.run("reassign --list").lines()).containsExactly("No partition reassignments found.");
        assertThat(BENCH.run("reassign --cancel --reassignment-json-file ?", back)
                        .lines())
                .containsExactly("None of the specified partition reassignments are active.");
    }

    @Test
    void aPlanWithOneFaultStartsNoMove() throws IOException {
        BENCH.run("topics --create --topic ? --replica-assignment 1:2,1:2", topic)
                .lines();
        Path topics = Files.writeString(dir.resolve("topics.json"), "{\"topics\":[{\"topic\":\"" + topic + "\"}]}");

        assertThat(execute(json("3", "9")).failure()).startsWith("Broker 9 is not running;");
        assertThat(execute(json("3", "3", "3")).failure()).endsWith("has no partition 2.");
        assertThat(BENCH.run("reassign --generate --topics-to-move-json-file ? --broker-list 1", topics)
                        .failure())
                .contains("needs at least 2 brokers");
        assertThat(BENCH.admin().describeTopic(topic).partitions())
                .allMatch(each -> each.replicas().equals(List.of(1, 2)));
    }

    @Test
    void reorderingReplicasChangesTheLeaderOnlyAtAnElection() throws IOException {
        BENCH.run("topics --create --topic ? --replica-assignment 1:2", topic).lines();
        List<TopicPartition> partition = List.of(new TopicPartition(topic, 0));
        carryOut(json("2,1"));
        assertThat(BENCH.admin().describeTopic(topic).partitions().get(0).leader())
                .hasValue(1);

        BENCH.admin().electPreferredLeaders(partition);

        await().untilAsserted(() -> assertThat(
                        BENCH.admin().describeTopic(topic).partitions().get(0).leader())
                .hasValue(2));
        BENCH.admin().electPreferredLeaders(partition);
        BENCH.admin().electUncleanLeaders(partition);
        BENCH.admin().cancelReassignments(partition);
    }

    private void carryOut(String json) throws IOException {
        assertThat(execute(json).lines()).last().asString().startsWith("Successfully started partition reassignment");
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(
                                BENCH.run("reassign --verify --reassignment-json-file ?", dir.resolve("plan.json"))
                                        .lines())
                        .startsWith(
                                "Status of partition reassignment:",
                                "Reassignment of partition " + topic + "-0 is completed.")
                        .noneMatch(line -> line.contains("in progress")));
    }

    private Outcome execute(String json) throws IOException {
        return BENCH.run(
                "reassign --execute --reassignment-json-file ?", Files.writeString(dir.resolve("plan.json"), json));
    }

    private String json(String... replicas) {
        return IntStream.range(0, replicas.length)
                .mapToObj(index -> "{\"topic\":\"%s\",\"partition\":%d,\"replicas\":[%s],\"log_dirs\":[%s]}"
                        .formatted(topic, index, replicas[index], replicas[index].replaceAll("\\d", "\"any\"")))
                .collect(joining(",", "{\"version\":1,\"partitions\":[", "]}"));
    }
}
