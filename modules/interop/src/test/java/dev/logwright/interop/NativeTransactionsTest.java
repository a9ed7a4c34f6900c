package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * The transactions of librdkafka and KafkaJS, over three partitions on three brokers. Each is driven by a program that
 * takes one step for each line, and answers with one line: "ok", what it read, or the name of an error.
 *
 * <pre>
 * begin PRODUCER           a new name starts a new producer; all have the same transactional id
 * send PRODUCER VALUE      to every partition
 * offset PRODUCER OFFSET   of partition 0, in the transaction
 * commit PRODUCER
 * abort PRODUCER
 * read ISOLATION VALUE     from the start until every partition has given this value; sorted
 * </pre>
 */
@Tag("native-clients")
@WithCluster(brokers = 3, settings = "transaction.state.log.num.partitions=3")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // Reading from a pipe cannot be interrupted.
class NativeTransactionsTest {
    private Process client;

    @AfterEach
    void stopClient() {
        if (client != null) {
            client.destroyForcibly();
        }
    }

    @Test
    void librdkafka(EmbeddedCluster cluster) throws IOException {
        start(cluster, "librdkafka", NativeClient.python(), "clients/librdkafka_transactions.py");
        transact(cluster, "librdkafka", "_FENCED");
    }

    @Test
    void kafkaJs(EmbeddedCluster cluster) throws IOException {
        start(cluster, "kafkajs", "node", "clients/kafkajs_transactions.js");
        transact(cluster, "kafkajs", "INVALID_PRODUCER_EPOCH");
    }

    private void transact(EmbeddedCluster cluster, String topic, String fenced) throws IOException {
        // This also waits for the group's coordinator. KafkaJS gives up on one that is still starting, Kafka's
        // included.
        assertThat(committedOffset(cluster, topic)).isEmpty();

        succeed("begin first", "send first a", "offset first 5", "commit first");
        assertThat(committedOffset(cluster, topic)).contains(5L);

        succeed("begin first", "send first b", "offset first 7", "abort first");
        assertThat(committedOffset(cluster, topic)).as("after an abort").contains(5L);

        succeed("begin first", "send first c", "offset first 9", "begin second");
        assertThat(step("commit first")).as("the zombie's commit").isEqualTo(fenced);
        assertThat(committedOffset(cluster, topic)).as("after the fencing").contains(5L);

        succeed("send second d", "offset second 11", "commit second");
        assertThat(committedOffset(cluster, topic)).contains(11L);
        assertThat(step("read read_committed d")).isEqualTo("a a a d d d");
        assertThat(step("read read_uncommitted d")).isEqualTo("a a a b b b c c c d d d");
    }

    private void start(EmbeddedCluster cluster, String topic, String interpreter, String script) throws IOException {
        cluster.createTopic(topic, 3);
        client = new ProcessBuilder(interpreter, script, cluster.bootstrapServers(), topic)
                .redirectError(Redirect.INHERIT)
                .start();
    }

    private void succeed(String... lines) throws IOException {
        for (String line : lines) {
            assertThat(step(line)).as(line).isEqualTo("ok");
        }
    }

    private String step(String line) throws IOException {
        client.outputWriter(UTF_8).append(line).append('\n').flush();
        return client.inputReader(UTF_8).readLine();
    }

    /** Java's consumer waits until no transaction can change the offset. KafkaJS's cannot ask for that. */
    private static Optional<Long> committedOffset(EmbeddedCluster cluster, String topic) {
        var partition = new TopicPartition(topic, 0);
        Map<String, Object> settings = Map.of("bootstrap.servers", cluster.bootstrapServers(), "group.id", topic);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            return Optional.ofNullable(consumer.committed(Set.of(partition)).get(partition))
                    .map(OffsetAndMetadata::offset);
        }
    }
}
