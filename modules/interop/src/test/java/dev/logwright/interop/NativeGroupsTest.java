package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.LocalCluster;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients that are not Java's, in a group whose coordinator is killed. A failure leaves every process's log behind. */
@Tag("native-clients")
class NativeGroupsTest {
    private static final String TOPIC = "orders";
    private static final String GROUP = "billing";
    private static final int PARTITIONS = 3;
    private static final int BATCH = 100;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path directory;

    private final List<Process> started = new ArrayList<>();
    private LocalCluster cluster;
    private String bootstrap;
    private Admin admin;

    @BeforeEach
    void startCluster() throws Exception {
        cluster = LocalCluster.start(directory.resolve("lab"), 3, Map.of());
        bootstrap = cluster.status().bootstrap();
        admin = Admin.create(Map.of("bootstrap.servers", bootstrap));
        admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 3)))
                .all()
                .get();
    }

    @AfterEach
    void stopEverything() {
        started.forEach(Process::destroyForcibly);
        admin.close(Duration.ZERO);
        cluster.close();
    }

    @ParameterizedTest
    @EnumSource
    void aGroupResumesFromItsCommitsAfterItsCoordinatorIsKilled(NativeClient client) throws Exception {
        produce(client, 1);
        Process first = start(client.consume(bootstrap, TOPIC, GROUP), "first");
        awaitAllCommitted();
        assertThat(printedBy("first")).containsExactlyInAnyOrderElementsOf(batch(1));

        int killed = coordinator();
        cluster.apply(Action.KILL, Integer.toString(killed));
        await("another coordinator").atMost(PATIENCE).ignoreExceptions().until(() -> coordinator() != killed);
        produce(client, 2);
        awaitAllCommitted();
        assertThat(printedBy("first"))
                .as("the same member carries on, and is given nothing again that it had committed")
                .containsAll(batch(2))
                .containsOnlyOnceElementsOf(batch(1));

        first.destroy();
        assertThat(first.waitFor(PATIENCE.toMillis(), MILLISECONDS))
                .as("it leaves when asked")
                .isTrue();
        produce(client, 3);
        start(client.consume(bootstrap, TOPIC, GROUP), "second");
        awaitAllCommitted();
        assertThat(printedBy("second"))
                .as("a new member starts where the last one stopped")
                .containsExactlyInAnyOrderElementsOf(batch(3));
    }

    private static List<String> batch(int number) {
        return IntStream.range(0, BATCH)
                .mapToObj(each -> "order-" + number + "-" + each)
                .toList();
    }

    private void produce(NativeClient client, int number) throws Exception {
        Process producer = start(client.produce(bootstrap, TOPIC), "producer");
        try (var input = producer.outputWriter(UTF_8)) {
            input.write(String.join("\n", batch(number)) + "\n");
        }
        assertThat(producer.waitFor(PATIENCE.toMillis(), MILLISECONDS))
                .as("the producer ends")
                .isTrue();
        assertThat(producer.exitValue())
                .as(Files.readString(directory.resolve("producer.err")))
                .isZero();
    }

    private Process start(List<String> command, String name) throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectOutput(directory.resolve(name + ".out").toFile())
                .redirectError(
                        Redirect.appendTo(directory.resolve(name + ".err").toFile()))
                .start();
        started.add(process);
        return process;
    }

    private List<String> printedBy(String name) throws IOException {
        return Files.readAllLines(directory.resolve(name + ".out"));
    }

    private int coordinator() throws Exception {
        return admin.describeConsumerGroups(List.of(GROUP))
                .all()
                .get()
                .get(GROUP)
                .coordinator()
                .id();
    }

    private void awaitAllCommitted() throws Exception {
        Map<TopicPartition, OffsetSpec> latest = IntStream.range(0, PARTITIONS)
                .boxed()
                .collect(Collectors.toMap(each -> new TopicPartition(TOPIC, each), each -> OffsetSpec.latest()));
        Map<TopicPartition, Long> ends = admin.listOffsets(latest).all().get().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, end -> end.getValue().offset()));
        await("commits, with the logs in " + directory)
                .atMost(PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> {
                    var committed = admin.listConsumerGroupOffsets(GROUP)
                            .partitionsToOffsetAndMetadata()
                            .get();
                    ends.forEach((partition, end) ->
                            assertThat(committed.get(partition).offset()).isEqualTo(end));
                });
    }
}
