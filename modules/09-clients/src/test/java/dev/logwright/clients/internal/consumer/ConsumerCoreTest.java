package dev.logwright.clients.internal.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.logwright.clients.internal.MockCluster;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ConsumerCoreTest {
    private static final TopicPartition FIRST = partition(0);

    private MockCluster cluster = new MockCluster(Seed.value());
    private ConsumerCore consumer = consumer();

    @Test
    void byDefaultAConsumerStartsAtTheEnd() {
        cluster.partition(0).append("old");
        consumer = new ConsumerCore(cluster.environment, ConsumerSettings.of(MockCluster.settings()));
        consumer.assign(List.of(FIRST));

        assertThat(position()).isEqualTo(1);
        cluster.partition(0).append("new");
        assertThat(poll()).containsExactly("new");
    }

    @Test
    void anIdlePollEndsAtItsTimeout() {
        assertThat(poll()).isEmpty();
        assertThat(cluster.loop.monotonicMillis()).isEqualTo(5000);
    }

    @Test
    void pollsThatDoNotWaitStillMakeProgress() {
        cluster.partition(0).append("a");
        var seen = new ArrayList<String>();
        for (int i = 0; i < 100; i++) {
            seen.addAll(poll(0));
            cluster.loop.advance(10);
        }
        assertThat(seen).containsExactly("a");
    }

    @Test
    void thePositionMovesOnlyOverWhatWasReturned() {
        cluster.partition(0).append("a", "b", "c");
        consumer = consumer("max.poll.records", 2);

        assertThat(poll()).containsExactly("a", "b");
        assertThat(position()).isEqualTo(2);
        consumer.assign(List.of(FIRST, partition(1)));
        assertThat(poll()).containsExactly("c");
    }

    @Test
    void aSeekOverridesAFetchThatIsInFlight() {
        cluster.partition(0).append("a", "b");
        assertThat(poll()).containsExactly("a", "b");
        cluster.partition(0).append("c");

        consumer.seek(FIRST, 1);
        assertThat(poll()).containsExactly("b", "c");
        consumer.seekToBeginning(List.of());
        assertThat(poll()).containsExactly("a", "b", "c");
    }

    @Test
    void aPositionThatRetentionHasPassedIsReset() {
        cluster.partition(0).append("deleted");
        cluster.partition(0).append("kept");
        cluster.partition(0).batches.remove(0);
        consumer.seek(FIRST, 0);

        assertThat(poll()).containsExactly("kept");
        assertThat(cluster.loop.await(consumer.beginningOffsets(List.of(FIRST, partition(1)))))
                .containsExactly(entry(FIRST, 1L), entry(partition(1), 0L));
        assertThat(cluster.loop.await(consumer.endOffsets(List.of(FIRST)))).containsExactly(entry(FIRST, 2L));
    }

    @Test
    void aTopicThatWasMadeAgainIsReadFromItsStart() {
        cluster.partition(0).leaderEpoch = 3;
        cluster.partition(0).append("old");
        assertThat(poll()).containsExactly("old");
        cluster.loop.advance(1000);

        cluster.partition(0).leaderEpoch = 0;
        cluster.partition(0).batches.clear();
        cluster.partition(0).append("new", "newer");

        assertThat(poll()).containsExactly("new", "newer");
    }

    @Test
    void withNoResetPolicyAMissingOrImpossiblePositionIsAnError() {
        consumer = consumer("auto.offset.reset", "none");
        assertThatThrownBy(this::poll)
                .hasMessage("Could not read orders-0: it has no position yet, and auto.offset.reset is none.");

        consumer.seek(FIRST, 7);
        assertThatThrownBy(this::poll)
                .hasMessage(
                        "Could not read offset 7 of orders-0: the offset is before the start of the log or after its end.");
    }

    @Test
    void aDamagedBatchIsReportedAfterTheRecordsBeforeItAndNeverSkipped() {
        List.of("a", "b", "c").forEach(cluster.partition(0)::append);
        RecordBatch second = cluster.partition(0).batches.get(1);
        second.buffer().put(second.sizeInBytes() - 2, (byte) 'x');

        assertThat(poll()).containsExactly("a");
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(this::poll)
                    .hasMessageStartingWith("Could not read offset 1 of orders-0: a batch has the checksum");
        }
        consumer.seek(FIRST, 2);
        assertThat(poll()).containsExactly("c");
    }

    @Test
    void aGlanceNeitherUsesUpAFailureNorShowsRecordsAheadOfIt() {
        cluster.partition(0).append("a");
        cluster.partition(3).append("b");
        RecordBatch damaged = cluster.partition(0).batches.get(0);
        damaged.buffer().put(damaged.sizeInBytes() - 2, (byte) 'x');
        consumer.assign(List.of(FIRST, partition(3)));
        cluster.loop.await(consumer.awaitRecords(5000));

        assertThat(consumer.glance()).isEmpty();
        assertThatThrownBy(consumer::peek).hasMessageStartingWith("Could not read offset 0 of orders-0");
        assertThat(consumer.glance()).containsOnlyKeys(partition(3));
    }

    @Test
    void aRecordThatCannotBeDecodedLosesNoOther() {
        cluster.partition(0).append("1", "two", "3");
        cluster.loop.await(consumer.awaitRecords(5000));
        BiFunction<TopicPartition, LogRecord, Integer> number = (partition, record) -> Integer.valueOf(text(record));

        assertThatThrownBy(() -> consumer.take(number)).isInstanceOf(NumberFormatException.class);
        assertThat(poll()).containsExactly("1", "two", "3");
    }

    @Test
    void aBusyPartitionDoesNotStarveOneWithAnOversizedBatch() {
        IntStream.range(0, 50).forEach(i -> cluster.partition(0).append("small"));
        cluster.partition(3).append("large".repeat(100));
        consumer = consumer("max.partition.fetch.bytes", 100);
        consumer.assign(List.of(FIRST, partition(3)));

        assertThat(Stream.of(poll(), poll()).flatMap(List::stream)).contains("large".repeat(100));
    }

    @Test
    void anIdlePartitionDoesNotSlowABusyOneOnTheSameBroker() {
        IntStream.range(0, 10).forEach(i -> cluster.partition(0).append("a", "b"));
        consumer = consumer("max.partition.fetch.bytes", 100, "max.poll.records", 1, "fetch.max.wait.ms", 4000);
        consumer.assign(List.of(FIRST, partition(3)));

        for (int i = 0; i < 20; i++) {
            assertThat(poll()).hasSize(1);
            cluster.loop.advance(20);
        }
        assertThat(cluster.loop.monotonicMillis()).isLessThan(4000);
    }

    @Test
    void aLongOutageIsReportedAndThenSurvived() {
        cluster.partition(0).append("a");
        cluster.stop(0);

        assertThatThrownBy(() -> poll(100_000))
                .hasMessage("Could not read orders-0 within 60000 ms: no broker could be reached at broker0:9092"
                        + " (Connection refused: broker0:9092).");
        cluster.start(0);
        assertThat(poll()).containsExactly("a");
    }

    @Test
    void questionsAboutWhatDoesNotExistEndWithItsName() {
        assertThat(cluster.failureOf(consumer.endOffsets(List.of(new TopicPartition("odrers", 0)))))
                .hasMessage("Could not find the end of odrers-0 within 60000 ms: there is no topic 'odrers'.");
        consumer.assign(List.of(partition(9)));
        assertThat(cluster.failureOf(consumer.position(partition(9))))
                .hasMessage(
                        "Could not find the position in orders-9 within 60000 ms: the last partition of 'orders' is 3.");
    }

    @Property(tries = 150)
    void throughAnyPassingFaultsEveryRecordIsReadOnceAndInOrder(@ForAll long seed) {
        cluster = new MockCluster(seed);
        var random = new SplittableRandom(seed);
        consumer =
                consumer("max.partition.fetch.bytes", random.nextInt(1, 400), "max.poll.records", random.nextInt(1, 9));
        consumer.assign(IntStream.range(0, MockCluster.PARTITIONS)
                .mapToObj(ConsumerCoreTest::partition)
                .toList());
        var seen = new ArrayList<String>();
        for (int i = 0; i < 60; i++) {
            int index = random.nextInt(MockCluster.PARTITIONS);
            cluster.partition(index).append(index + ":" + i + "a", index + ":" + i + "b");
            cluster.disturb(random);
            seen.addAll(poll(random.nextInt(50)));
        }
        cluster.heal();
        for (List<String> more = poll(); !more.isEmpty(); more = poll()) {
            seen.addAll(more);
        }

        for (int index = 0; index < MockCluster.PARTITIONS; index++) {
            String prefix = index + ":";
            assertThat(seen.stream().filter(value -> value.startsWith(prefix)).toList())
                    .isEqualTo(cluster.partition(index).values());
        }
    }

    private ConsumerCore consumer(Object... pairs) {
        Map<String, Object> settings = MockCluster.settings(pairs);
        settings.putIfAbsent("auto.offset.reset", "earliest");
        var core = new ConsumerCore(cluster.environment, ConsumerSettings.of(settings));
        core.assign(List.of(FIRST));
        return core;
    }

    private List<String> poll() {
        return poll(5000);
    }

    private List<String> poll(long timeoutMillis) {
        cluster.loop.await(consumer.awaitRecords(timeoutMillis));
        return consumer.take((partition, record) -> text(record));
    }

    private long position() {
        return cluster.loop.await(consumer.position(FIRST));
    }

    private static TopicPartition partition(int index) {
        return new TopicPartition(MockCluster.TOPIC, index);
    }

    private static String text(LogRecord record) {
        return new String(record.valueBytes(), UTF_8);
    }
}
