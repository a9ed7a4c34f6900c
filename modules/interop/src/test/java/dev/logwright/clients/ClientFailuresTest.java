package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.pubsub.TopicPartition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the public clients say when things go wrong, and that none of it is a hang. */
@Timeout(120)
class ClientFailuresTest {
    private static final TopicPartition PARTITION = new TopicPartition("orders", 0);
    private static final ProducerRecord<String, String> RECORD = new ProducerRecord<>("orders", "a");
    private static final Duration FOREVER = Duration.ofSeconds(Long.MAX_VALUE);

    private LocalBroker broker;

    @BeforeEach
    void startBroker(@TempDir Path directory) {
        broker = new LocalBroker(directory);
        try (Admin admin = broker.admin()) {
            admin.createTopic(new NewTopic("orders", 1, 1).withConfigs(Map.of("max.message.bytes", "1000")));
        }
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void theAdminClientPassesOnWhatTheBrokerRefused() {
        try (Admin admin = broker.admin()) {
            assertThatThrownBy(() -> admin.createTopic(new NewTopic("orders", 1, 1)))
                    .hasMessageStartingWith("Could not create the topic 'orders': ")
                    .isInstanceOfSatisfying(
                            ClientException.class, e -> assertThat(e.error()).isEqualTo("TOPIC_ALREADY_EXISTS"));
            assertThatThrownBy(() -> admin.createTopic(new NewTopic("t", 1, 1).withConfigs(Map.of("retention", "1"))))
                    .hasMessageContaining("retention");
            assertThatThrownBy(() -> admin.describeTopic("odrers"))
                    .hasMessage("Could not describe the topic 'odrers': there is no topic 'odrers'.");
            assertThat(admin.listTopics()).containsExactly("orders");
        }
    }

    @Test
    void anOversizedRecordNamesTheLimitThatItBreaks() {
        var large = new ProducerRecord<String, String>("orders", "x".repeat(2000));
        Map.of(
                        "max.request.size",
                        "max.request.size is 1500.",
                        "buffer.memory",
                        "buffer.memory is 1500.",
                        "batch.size",
                        "the topic's max.message.bytes.")
                .forEach((setting, ending) -> {
                    try (var producer = broker.producer(setting, 1500)) {
                        assertThatThrownBy(producer.send(large)::join)
                                .cause()
                                .isInstanceOf(ClientException.class)
                                .hasMessageEndingWith(ending);
                        assertThat(producer.send(RECORD).join().offset()).isNotNegative();
                    }
                });
    }

    @Test
    void eachClientNamesTheAddressThatRefusedIt() {
        broker.close();
        // Windows takes two seconds to report a refused connection.
        try (var admin = broker.admin("default.api.timeout.ms", 3000);
                var producer = broker.producer("max.block.ms", 3000);
                var consumer = broker.consumer("default.api.timeout.ms", 3000)) {
            consumer.assign(List.of(PARTITION));
            List<CompletableFuture<?>> calls = List.of(
                    producer.send(RECORD),
                    onAnotherThread(admin::listTopics),
                    onAnotherThread(() -> consumer.poll(FOREVER)));

            assertThat(calls)
                    .allSatisfy(call -> assertThatThrownBy(call::join)
                            .cause()
                            .isInstanceOf(ClientException.class)
                            .hasMessageContaining("within 3000 ms: no broker could be reached at " + broker.address()));
        }
    }

    @Test
    void aFullBufferFailsASendAndAnImpatientCloseFailsTheRest() {
        broker.close();
        var producer = broker.producer("buffer.memory", 300, "max.block.ms", 0);
        var accepted = producer.send(RECORD);

        assertThatThrownBy(producer.send(RECORD)::join).hasMessageContaining("fill buffer.memory (300 bytes)");
        producer.close(Duration.ZERO);

        assertThatThrownBy(accepted::join).cause().hasMessage("the producer was closed before this could finish");
        assertThatIllegalStateException()
                .isThrownBy(() -> producer.send(RECORD).join())
                .withMessage("the producer is closed");
        producer.close();
    }

    @Test
    void aCallbackMaySendButMayNotWaitForItsProducer() {
        try (var producer = broker.producer("linger.ms", 100_000)) {
            var first = producer.send(RECORD);
            var sends = first.thenCompose(sent -> producer.send(RECORD));
            var flushes = first.thenRun(producer::flush);
            var joins = first.thenApply(sent ->
                    producer.send(RECORD).thenApply(RecordMetadata::offset).join());
            producer.flush();
            producer.flush();

            assertThat(sends.join().offset()).isPositive();
            assertThat(List.of(flushes, joins))
                    .allSatisfy(callback -> assertThatThrownBy(callback::join)
                            .hasMessageEndingWith("so it cannot wait for the producer"));
        }
    }

    @Test
    void closingAConsumerEndsAnotherThreadsPoll() {
        var consumer = broker.consumer();
        consumer.assign(List.of(PARTITION));
        var poll = onAnotherThread(() -> consumer.poll(FOREVER));
        assertThat(consumer.position(PARTITION)).isZero();

        consumer.close();

        assertThatThrownBy(poll::join)
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }

    @Test
    void anInterruptedPollLosesNoRecord() {
        try (var producer = broker.producer();
                var consumer = broker.consumer("auto.offset.reset", "earliest")) {
            consumer.assign(List.of(PARTITION));
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> consumer.poll(FOREVER)).hasCauseInstanceOf(InterruptedException.class);
            assertThat(Thread.interrupted()).isTrue();

            producer.send(RECORD).join();

            assertThat(consumer.poll(FOREVER)).map(ConsumerRecord::value).containsExactly("a");
        }
    }

    @Test
    void misuseIsRefusedAndLeavesTheConsumerUsable() {
        try (var consumer = broker.consumer()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> consumer.poll(FOREVER))
                    .withMessageContaining("call assign");
            assertThatIllegalStateException()
                    .isThrownBy(() -> consumer.seek(PARTITION, 0))
                    .withMessageContaining("not assigned");
            assertThatIllegalStateException()
                    .isThrownBy(() -> consumer.position(PARTITION))
                    .withMessageContaining("not assigned");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> consumer.assign(List.of(new TopicPartition("orders", -1))));

            consumer.assign(List.of(PARTITION));
            assertThatIllegalArgumentException().isThrownBy(() -> consumer.seek(PARTITION, -1));
            assertThatIllegalArgumentException().isThrownBy(() -> consumer.poll(Duration.ofMillis(-1)));
            assertThat(consumer.position(PARTITION)).isZero();
        }
    }

    private static <T> CompletableFuture<T> onAnotherThread(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }
}
