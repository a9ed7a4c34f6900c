package dev.logwright.cli.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.NewTopic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code topics} and {@code configs}. */
class TopicsTest {
    @RegisterExtension
    static final Bench BENCH = new Bench(1);

    private final String topic = Bench.name("events");

    @Test
    void aTopicIsCreatedDescribedGrownAndDeleted() {
        assertThat(BENCH.run("topics --create --topic ? --replica-assignment 1,1 --config retention.ms=5000", topic)
                        .lines())
                .containsExactly("Created topic " + topic + ".");
        assertThat(BENCH.run("topics --list").lines()).contains(topic).isSorted();
        assertThat(BENCH.run("topics --alter --topic ? --partitions 3 --replica-assignment 1,1,1", topic)
                        .lines())
                .isEmpty();

        List<String> lines = BENCH.run("topics --describe --topic ?", topic).lines();
        assertThat(lines.get(0))
                .startsWith("Topic: " + topic + "\tPartitionCount: 3\tReplicationFactor: 1\tConfigs: ")
                .contains("retention.ms=5000");
        assertThat(lines).hasSize(4).endsWith("\tTopic: " + topic + "\tPartition: 2\tLeader: 1\tReplicas: 1\tIsr: 1");

        assertThat(BENCH.run("topics --delete --topic ?", topic).lines()).isEmpty();
        await().untilAsserted(
                        () -> assertThat(BENCH.run("topics --list").lines()).doesNotContain(topic));
    }

    @Test
    void whatTheBrokerRefusesIsOneSentence() {
        BENCH.run("topics --create --topic ? --partitions 2", topic).lines();

        assertThat(BENCH.run("topics --create --topic ?", topic).failure()).contains(topic, "exists");
        assertThat(BENCH.run("topics --create --topic ? --if-not-exists", topic).lines())
                .isEmpty();
        assertThat(BENCH.run("topics --alter --topic ? --partitions 1", topic).failure())
                .startsWith("Could not add partitions");
        assertThat(BENCH.run("topics --create --topic ?2 --replication-factor 9", topic)
                        .failure())
                .contains("9");
        assertThat(BENCH.run("topics --create --topic ?", "a\u001b[2J").failure())
                .contains("a\\x1b[2J")
                .doesNotContain("\u001b");
    }

    @Test
    void aMissingTopicFailsUnlessThatIsAllowed() {
        for (String action : List.of("--describe", "--delete", "--alter --partitions 2")) {
            assertThat(BENCH.run("topics " + action + " --topic ?", topic).failure())
                    .isEqualTo("There is no topic '" + topic + "'.");
            assertThat(BENCH.run("topics " + action + " --topic ? --if-exists", topic)
                            .lines())
                    .isEmpty();
        }
        assertThat(BENCH.run("configs --describe --topic ?", topic).failure())
                .contains("there is no topic '" + topic + "'");
        assertThat(BENCH.run("configs --alter --topic ? --add-config retention.ms=1", topic)
                        .failure())
                .contains("there is no topic");
    }

    @Test
    void aDotInANameIsNoWildcard() {
        Stream.of(".a", "-a", "-b").forEach(end -> BENCH.admin().createTopic(new NewTopic(topic + end, 1, 1)));

        assertThat(BENCH.run("topics --list --topic ?.a", topic).lines()).containsExactly(topic + ".a");
        assertThat(BENCH.run("topics --list --topic ?-a,?-b", topic, topic).lines())
                .containsExactly(topic + "-a", topic + "-b");
        assertThat(BENCH.run("topics --list --topic ?.{1,2}", topic).lines()).hasSize(3);
        assertThat(BENCH.run("topics --list --topic *").mistake()).contains("nor a regular expression");
    }

    @Test
    void internalTopicsAreListedButNoPatternDeletesThem() {
        BENCH.admin().committedOffsets("any");
        await().until(() -> BENCH.run("topics --list").lines().contains("__consumer_offsets"));

        assertThat(BENCH.run("topics --list --exclude-internal").lines()).doesNotContain("__consumer_offsets");
        assertThat(BENCH.run("topics --delete --topic __cons.*").failure()).isEqualTo("No topic matches '__cons.*'.");
    }

    @Test
    void settingsAreAddedShownAndDeleted(@TempDir Path dir) throws IOException {
        BENCH.run("topics --create --topic ?", topic).lines();
        assertThat(BENCH.run("topics --describe --topics-with-overrides --topic ?", topic)
                        .lines())
                .isEmpty();
        Path file = Files.writeString(dir.resolve("more.properties"), "\uFEFFsegment.ms = 100000\r\n");

        assertThat(BENCH.run(
                                "configs --alter --entity-type topics --entity-name ? --add-config cleanup.policy=[compact,delete],retention.ms=7 --add-config-file ?",
                                topic,
                                file)
                        .lines())
                .containsExactly("Completed updating config for topic " + topic + ".");
        BENCH.run("configs --alter --topic ? --delete-config retention.ms", topic)
                .lines();

        await().untilAsserted(() -> assertThat(
                        BENCH.run("configs --describe --topic ?", topic).lines())
                .map(line -> line.replaceFirst(", DEFAULT_CONFIG.*", "}"))
                .containsExactly(
                        "Dynamic configs for topic " + topic + " are:",
                        "  cleanup.policy=compact,delete sensitive=false synonyms={DYNAMIC_TOPIC_CONFIG:cleanup.policy=compact,delete}",
                        "  segment.ms=100000 sensitive=false synonyms={DYNAMIC_TOPIC_CONFIG:segment.ms=100000}"));
        assertThat(BENCH.run("configs --describe --all --topic ?", topic).out()).contains("  retention.ms=604800000 ");
        assertThat(BENCH.run("topics --describe --topics-with-overrides --topic ?", topic)
                        .lines())
                .hasSize(1);
    }

    @Test
    void oneBadSettingChangesNothing() {
        BENCH.run("topics --create --topic ?", topic).lines();

        assertThat(BENCH.run("configs --alter --topic ? --add-config retention.ms=7,segment.ms=soon", topic)
                        .failure())
                .contains("segment.ms", "soon");
        assertThat(BENCH.run("configs --describe --topic ?", topic).lines()).hasSize(1);
    }

    @Test
    void aBrokersSettingsAreShown() {
        assertThat(BENCH.run("configs --describe --entity-type brokers").lines())
                .contains("Dynamic configs for broker 1 are:");
        assertThat(BENCH.run("configs --describe --broker 1 --all").out())
                .contains("  auto.create.topics.enable=false sensitive=false synonyms={STATIC_BROKER_CONFIG:");
        assertThat(BENCH.run("configs --describe --broker 77").failure()).endsWith("broker 77 is not running.");
    }

    @Test
    void aFileOfClientSettingsIsChecked(@TempDir Path dir) throws IOException {
        Path good = Files.writeString(dir.resolve("good"), "security.protocol=PLAINTEXT\nclient.id=me\n");
        Path bad = Files.writeString(dir.resolve("bad"), "security.protocol=SASL_SSL\n");

        assertThat(BENCH.run("topics --list --command-config ?", good).status()).isZero();
        assertThat(BENCH.run("topics --list --command-config ?", bad).mistake())
                .startsWith("'security.protocol' is not a setting");
        assertThat(BENCH.run("topics --list --command-config ?", dir.resolve("none"))
                        .failure())
                .contains("no such file");
    }
}
