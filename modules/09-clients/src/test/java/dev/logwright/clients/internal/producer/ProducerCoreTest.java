package dev.logwright.clients.internal.producer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.internal.MockCluster;
import dev.logwright.pubsub.KeyPartitioner;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.RecordHeader;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProducerCoreTest {
    private static final String TOPIC = MockCluster.TOPIC;

    private MockCluster cluster = new MockCluster(Seed.value());
    private ProducerCore producer = producer();

    @Test
    void aRecordGoesToThePartitionThatItNamesOrElseToItsKeys() {
        byte[] key = "alice".getBytes(UTF_8);
        int keys = KeyPartitioner.partition(key, MockCluster.PARTITIONS);
        int other = (keys + 1) % MockCluster.PARTITIONS;

        assertThat(cluster.loop.await(producer.send(new OutgoingRecord(TOPIC, null, 7L, key, null, List.of()))))
                .isEqualTo(new Receipt(new TopicPartition(TOPIC, keys), 0, 7));
        assertThat(cluster.loop.await(producer.send(new OutgoingRecord(TOPIC, other, 8L, key, null, List.of()))))
                .isEqualTo(new Receipt(new TopicPartition(TOPIC, other), 0, 8));
    }

    @Test
    void keylessRecordsGoInRunsToEveryPartitionThatHasALeader() {
        cluster.partition(2).leader = -1;
        producer = producer("batch.size", 100);

        List<Integer> partitions = sendAll(null, 600, "ten bytes.").stream()
                .map(result -> cluster.loop.await(result).partition().partition())
                .toList();

        assertThat(partitions).containsOnly(0, 1, 3);
        assertThat(partitions.subList(0, 10)).containsOnly(partitions.get(0));
        assertThat(partitions.get(10)).isNotEqualTo(partitions.get(0));
    }

    @Test
    void recordsLingerAndShareABatch() {
        producer = producer("linger.ms", 1000);
        var first = send(0, "a");
        cluster.loop.advance(900);
        var second = send(0, "b");
        cluster.loop.advance(99);
        assertThat(cluster.produceSizes).isEmpty();

        cluster.loop.advance(100);

        assertThat(List.of(first.getNow(null).offset(), second.getNow(null).offset()))
                .containsExactly(0L, 1L);
        assertThat(cluster.partition(0).batches).hasSize(1);
    }

    @Test
    void aFullBatchDoesNotLingerAndFlushSendsTheRest() {
        producer = producer("linger.ms", 100_000, "batch.size", 210);
        var results = sendAll(0, 3, "x".repeat(60));
        cluster.loop.advance(1000);
        assertThat(results).map(CompletableFuture::isDone).containsExactly(true, true, false);

        var flushed = producer.flush();
        cluster.loop.advance(1000);

        assertThat(flushed).isCompleted();
        assertThat(cluster.partition(0).batches).map(RecordBatch::recordCount).containsExactly(2, 1);
    }

    @Test
    void flushCoversRecordsWhoseTopicIsStillBeingLookedUp() {
        producer = producer("linger.ms", 100_000);
        var result = send(1, "a");

        cluster.loop.await(producer.flush());

        assertThat(result).isCompleted();
        assertThat(cluster.loop.monotonicMillis()).isLessThan(100_000);
    }

    @Test
    void batchesForOneBrokerShareARequestUpToItsLimit() {
        for (int limit : List.of(1000, 300)) {
            producer = producer("max.request.size", limit, "linger.ms", 1000);
            var unused = List.of(send(0, "x".repeat(100)), send(3, "x".repeat(100)));
            cluster.loop.await(producer.flush());
        }

        assertThat(cluster.produceSizes).containsExactly(340, 170, 170);
    }

    @Test
    void withoutAcknowledgementsTheOffsetIsUnknown() {
        producer = producer("acks", 0);

        assertThat(sendAll(0, 2, "a"))
                .map(result -> cluster.loop.await(result).offset())
                .containsExactly(-1L, -1L);
        cluster.loop.runUntil(() -> cluster.partition(0).values().equals(List.of("a", "a")));
    }

    @Test
    void withoutAcknowledgementsAHangUpRevealsThatTheLeaderHasMoved() {
        producer = producer("acks", 0);
        cluster.loop.await(send(0, "before"));
        cluster.loop.advance(1000);
        cluster.partition(0).leader = 1;

        for (String value : List.of("a", "b", "c", "d")) {
            cluster.loop.await(send(0, value));
            cluster.loop.advance(1000);
        }

        assertThat(cluster.partition(0).values()).startsWith("before").endsWith("c", "d");
    }

    @Test
    void aFullBufferRefusesRecordsUntilSomeAreDelivered() {
        producer = producer("buffer.memory", 600);
        var results = sendAll(0, 3, "a");

        assertThat(cluster.failureOf(results.get(2)))
                .hasMessage(
                        "Could not send to orders-0: records that are not yet delivered fill buffer.memory (600 bytes).");
        cluster.loop.await(producer.flush());
        assertThat(sendAll(0, 2, "b"))
                .map(result -> cluster.loop.await(result).offset())
                .containsExactly(2L, 3L);
    }

    @Test
    void aBatchThatIsRefusedForGoodDoesNotHoldUpTheNext() {
        producer = producer("batch.size", 0);
        cluster.produceFaults.add(ErrorCode.MESSAGE_TOO_LARGE);
        var results = sendAll(0, 2, "a");

        assertThat(cluster.failureOf(results.get(0)))
                .hasMessage(
                        "Could not send to orders-0: the record needs 69 bytes, more than the topic's max.message.bytes.");
        assertThat(cluster.loop.await(results.get(1)).offset()).isZero();
    }

    @Test
    void retriesCanBeCounted() {
        producer = producer("retries", 1);
        cluster.produceFaults.addAll(List.of(ErrorCode.NOT_ENOUGH_REPLICAS, ErrorCode.NOT_ENOUGH_REPLICAS));

        assertThat(cluster.failureOf(send(0, "a")).error()).isEqualTo(ErrorCode.NOT_ENOUGH_REPLICAS);
        assertThat(cluster.produceSizes).hasSize(2);
    }

    @Property(tries = 100)
    void noBatchOfSeveralRecordsIsLargerThanTheBatchSize(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        cluster = new MockCluster(seed);
        int batchSize = random.nextInt(100, 2000);
        producer = producer("batch.size", batchSize);
        for (int i = 0; i < 100; i++) {
            Long timestamp = seed % 2 == 0 ? null : random.nextLong(Long.MAX_VALUE);
            var header = RecordHeader.of("é".repeat(random.nextInt(70)), null);
            var unused = producer.send(new OutgoingRecord(
                    TOPIC, 0, timestamp, null, new byte[random.nextInt(130)], nCopies(random.nextInt(2), header)));
        }
        cluster.loop.await(producer.flush());

        assertThat(cluster.partition(0).batches)
                .allMatch(batch -> batch.recordCount() == 1 || batch.sizeInBytes() <= batchSize);
    }

    @Test
    void aMissingTopicOrPartitionIsNamed() {
        assertThat(cluster.failureOf(producer.send(new OutgoingRecord("odrers", null, null, null))))
                .hasMessage("Could not send to 'odrers' within 60000 ms: there is no topic 'odrers'.");
        assertThat(cluster.failureOf(send(4, "a")))
                .hasMessage("Could not send to orders-4: the last partition of 'orders' is 3.");

        cluster.addPartition();
        assertThat(cluster.loop.await(send(4, "a")).offset()).isZero();
    }

    @Test
    void keysComeToUsePartitionsThatWereAdded() {
        cluster.loop.await(send(0, "a"));
        cluster.addPartition();
        cluster.loop.advance(300_000);
        cluster.loop.await(send(0, "b"));

        for (byte key = 0; key < 50; key++) {
            byte[] bytes = {key};
            Receipt receipt = cluster.loop.await(producer.send(new OutgoingRecord(TOPIC, null, bytes, null)));
            assertThat(receipt.partition().partition()).isEqualTo(KeyPartitioner.partition(bytes, 5));
        }
    }

    @Test
    void aRecordFailsAtItsDeadlineEvenWhileItsRequestIsInFlight() {
        producer = producer("delivery.timeout.ms", 1000);
        cluster.loop.await(send(0, "a"));
        cluster.silent = true;
        long start = cluster.loop.monotonicMillis();

        assertThat(cluster.failureOf(send(0, "b")))
                .hasMessage("Could not send to orders-0 within 1000 ms: no broker answered.");
        assertThat(cluster.loop.monotonicMillis() - start).isEqualTo(1000);

        cluster.silent = false;
        cluster.loop.advance(31_000);
        assertThat(cluster.loop.await(send(0, "c")).offset()).isEqualTo(1);
    }

    @Test
    void theProducerOutlivesItsBootstrapBroker() {
        cluster.loop.await(send(0, "a"));
        cluster.stop(0);
        cluster.partition(0).leader = 2;

        assertThat(cluster.loop.await(send(0, "b")).offset()).isEqualTo(1);
    }

    @Test
    void aPartitionWithNoLeaderDoesNotHoldUpTheOthers() {
        cluster.partition(1).leader = -1;
        producer = producer("retry.backoff.ms", 1, "delivery.timeout.ms", 5000);
        var stuck = send(1, "a");

        for (int i = 0; i < 20; i++) {
            long start = cluster.loop.monotonicMillis();
            cluster.loop.await(send(0, "b"));
            assertThat(cluster.loop.monotonicMillis() - start).isLessThan(200);
        }
        assertThat(cluster.failureOf(stuck))
                .hasMessage("Could not send to orders-1 within 5000 ms: the partition has no leader at the moment.");
    }

    @Property(tries = 150)
    void throughAnyPassingFaultsEveryRecordArrivesInOrderWhereItsReceiptSays(@ForAll long seed) {
        cluster = new MockCluster(seed);
        var random = new SplittableRandom(seed);
        boolean idempotent = random.nextBoolean();
        producer = producer(
                "batch.size", random.nextInt(300), "linger.ms", random.nextInt(20), "enable.idempotence", idempotent);
        var results = new ArrayList<CompletableFuture<Receipt>>();
        for (int i = 0; i < 100; i++) {
            results.add(send(i % MockCluster.PARTITIONS, Integer.toString(i)));
            switch (random.nextInt(20)) {
                case 0 -> cluster.produceFaults.add(ErrorCode.NETWORK_EXCEPTION);
                case 1 -> cluster.produceFaults.add(ErrorCode.NOT_ENOUGH_REPLICAS);
                default -> cluster.disturb(random);
            }
        }
        cluster.heal();
        cluster.loop.await(producer.flush());

        for (int i = 0; i < results.size(); i++) {
            Receipt receipt = results.get(i).getNow(null);
            List<String> log = cluster.partition(i % MockCluster.PARTITIONS).values();
            assertThat(log.get((int) receipt.offset())).isEqualTo(Integer.toString(i));
            assertThat(log.stream().map(Integer::valueOf).distinct().toList()).isSorted();
            if (idempotent) {
                assertThat(log).doesNotHaveDuplicates();
            }
        }
    }

    private ProducerCore producer(Object... settings) {
        return new ProducerCore(cluster.environment, ProducerSettings.of(MockCluster.settings(settings)));
    }

    private CompletableFuture<Receipt> send(Integer partition, String value) {
        return producer.send(new OutgoingRecord(TOPIC, partition, null, value.getBytes(UTF_8)));
    }

    private List<CompletableFuture<Receipt>> sendAll(Integer partition, int count, String value) {
        return IntStream.range(0, count).mapToObj(i -> send(partition, value)).toList();
    }
}
