package dev.logwright.clients.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MirrorTest {
    private static Side source;
    private static Side target;

    private final List<String> reports = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void start() {
        source = new Side(Map.of("log.retention.ms", "-1"));
        target = new Side(Map.of("log.message.timestamp.type", "LogAppendTime"));
    }

    @AfterAll
    static void stop() {
        source.close();
        target.close();
    }

    @Test
    void aCopyKeepsPartitionKeyValueHeadersAndTimestamp() throws Exception {
        source.create("kept", 3, Map.of("max.message.bytes", "50000"));
        var headers = new RecordHeaders()
                .add("a", "1".getBytes(UTF_8))
                .add("none", null)
                .add("a", new byte[0]);
        source.send(List.of(
                new ProducerRecord<>("kept", 2, 1_000L, "key", "größe", headers),
                new ProducerRecord<>("kept", 2, 0L, "key", (String) null),
                new ProducerRecord<>("kept", 0, 7L, null, ""),
                new ProducerRecord<>("kept", 0, 5L, "", "earlier")));

        assertThat(copy("kept")).isEqualTo(4);

        for (int partition = 0; partition < 3; partition++) {
            assertThat(target.contents("kept", partition)).isEqualTo(source.contents("kept", partition));
        }
        assertThat(target.config("kept", "retention.ms")).isEqualTo("-1");
        assertThat(target.config("kept", "max.message.bytes")).isEqualTo("50000");
    }

    @Test
    void afterACleanStopNothingIsRepeated() throws Exception {
        mirrored("resumed", "a", "b");
        source.send("resumed", "c");

        assertThat(copy("resumed")).isEqualTo(1);
        assertThat(copy("resumed")).isZero();
        assertThat(target.values("resumed", 0)).containsExactly("a", "b", "c");
    }

    @Test
    void aRunningMirrorFollowsNewTopicsNewPartitionsAndRestarts() throws Exception {
        var stop = new AtomicBoolean();
        var settings = settings(source, target, List.of(), Pattern.compile("live-.*|_logwright_mirrors"), false);
        var mirror = CompletableFuture.supplyAsync(() -> Mirror.run(settings, false, stop::get, reports::add));
        try {
            awaitReport("No topic of the source matches the pattern yet.");
            source.create("not-live-1", 1, Map.of());
            source.create("live-1", 1, Map.of());
            source.create("live-2", 1, Map.of());
            awaitReport("Copying live-2, 1 partition(s).");
            source.delete("live-2");
            awaitReport("The source has deleted live-2, with any records not yet copied. The copy stays.");
            source.grow("live-1", 2);
            awaitReport("Copying live-1, 2 partition(s).");
            target.cluster().kill(1);
            source.send(List.of(new ProducerRecord<>("live-1", 1, "key", "late")));
            target.cluster().restart(1);

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> target.values("live-1", 1).contains("late"));
        } finally {
            stop.set(true);
            mirror.join();
        }
        assertThat(target.has("not-live-1")).isFalse();
    }

    @Test
    void aRecordTooLargeForTheTargetStopsTheMirrorUntilItFits() throws Exception {
        String large = "x".repeat(2_000);
        source.create("large", 1, Map.of());
        target.create("large", 1, Map.of("max.message.bytes", "1000", "message.timestamp.type", "CreateTime"));
        source.send("large", "a", large, "b");

        assertStops(() -> copy("large"), "Stopped at offset 1 of large-0", "max.message.bytes");
        assertStops(() -> copy("large"), "Stopped at offset 1 of large-0");
        target.configure("large", "max.message.bytes", "5000");
        copy("large");

        assertThat(target.values("large", 0)).containsExactly("a", large, "b");
    }

    @Test
    void recordsThatFitSinglyAreNotBatchedBeyondTheTargetsLimit() throws Exception {
        String[] values =
                IntStream.range(0, 100).mapToObj(n -> n + "x".repeat(100)).toArray(String[]::new);
        source.create("narrow", 1, Map.of());
        source.send("narrow", values);
        source.configure("narrow", "max.message.bytes", "1000");

        copy("narrow");

        assertThat(target.values("narrow", 0)).containsExactly(values);
    }

    @Test
    void recordsDeletedBeforeTheyWereCopiedAreNeverPassedInSilence() throws Exception {
        mirrored("expired", "a");
        source.send("expired", "b", "c", "d");
        source.deleteBefore("expired", 3);
        String loss = "The source has deleted offsets 1 to 2 of expired-0, which had not been copied.";

        assertStops(() -> copy("expired"), loss, "--skip-deleted");
        Mirror.run(settings(source, target, List.of("expired"), null, true), true, () -> false, reports::add);

        assertThat(reports).contains(loss);
        assertThat(target.values("expired", 0)).containsExactly("a", "d");
    }

    @Test
    void recordsDeletedAfterTheyWereCopiedAreNoLoss() throws Exception {
        mirrored("trimmed", "a", "b");
        source.send("trimmed", "c");
        source.deleteBefore("trimmed", 2);

        assertThat(copy("trimmed")).isEqualTo(1);
    }

    @Test
    void aSourceTopicThatWasMadeAgainIsNoticedWhateverItsLength() throws Exception {
        mirrored("remade", "a", "b");
        source.delete("remade");
        source.create("remade", 1, Map.of());
        assertStops(() -> copy("remade"), "remade-0 ends at offset 0, and had been copied up to 2");

        source.send("remade", "x", "y", "z");
        assertStops(() -> copy("remade"), "remade-0 has another record at offset 1");

        target.delete("remade");
        copy("remade");
        assertThat(target.values("remade", 0)).containsExactly("x", "y", "z");
    }

    @Test
    void aClusterIsNotMirroredOntoItselfUnderAnotherName() {
        Map<String, String> alias = Map.of("bootstrap.servers", source.address().replace("127.0.0.1", "localhost"));
        var settings = new MirrorSettings("test", client(source), alias, List.of("any"), null, -1, 50, 50, false);

        assertStops(() -> Mirror.run(settings, true, () -> false, reports::add), "are the same cluster");
    }

    @Test
    void aCopyGoesBackOnlyWhereTheOriginalIsGone() throws Exception {
        mirrored("restored", "a", "b");
        var back = settings(target, source, List.of("restored"), null, false);
        assertStops(() -> Mirror.run(back, true, () -> false, reports::add), "would go round without end");

        source.delete("restored");
        Mirror.run(back, true, () -> false, reports::add);

        assertThat(source.values("restored", 0)).containsExactly("a", "b");
    }

    @Test
    void aTargetThatWouldRestampRecordsIsRefused() throws Exception {
        source.create("stamped", 1, Map.of());
        target.create("stamped", 1, Map.of());

        assertStops(() -> copy("stamped"), "would replace each record's timestamp");
    }

    @Test
    void aMisspeltTopicIsRefused() {
        assertStops(() -> copy("misspelt"), "The source has no topic 'misspelt'");
    }

    @Test
    void checkpointsOfANewerReleaseAreRefused() throws Exception {
        mirrored("newer", "a");
        target.send(List.of(new ProducerRecord<>(Checkpoints.TOPIC, "2/newer", "?")));
        try {
            assertStops(() -> copy("newer"), "in format 2, which needs a newer Logwright");
        } finally {
            target.send(List.of(new ProducerRecord<>(Checkpoints.TOPIC, "2/newer", null)));
        }
    }

    private void mirrored(String topic, String... values) throws Exception {
        source.create(topic, 1, Map.of());
        source.send(topic, values);
        assertThat(copy(topic)).isEqualTo(values.length);
    }

    private long copy(String topic) {
        return Mirror.run(settings(source, target, List.of(topic), null, false), true, () -> false, reports::add);
    }

    private void awaitReport(String report) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(reports).contains(report));
    }

    private static void assertStops(ThrowingCallable run, String... words) {
        assertThatExceptionOfType(MirrorException.class).isThrownBy(run).withMessageContainingAll(words);
    }

    private static MirrorSettings settings(Side from, Side to, List<String> topics, Pattern pattern, boolean skip) {
        return new MirrorSettings("test", client(from), client(to), topics, pattern, -1, 50, 50, skip);
    }

    private static Map<String, String> client(Side side) {
        return Map.of("bootstrap.servers", side.address(), "retry.backoff.ms", "10");
    }
}
