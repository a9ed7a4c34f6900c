package dev.logwright.server;

import static dev.logwright.server.TransactionalClient.GROUP;
import static dev.logwright.server.TransactionalClient.TIMEOUT_MILLIS;
import static dev.logwright.server.TransactionalClient.TOPIC;
import static dev.logwright.wire.ErrorCode.INVALID_COMMIT_OFFSET_SIZE;
import static dev.logwright.wire.ErrorCode.INVALID_PRODUCER_EPOCH;
import static dev.logwright.wire.ErrorCode.INVALID_PRODUCER_ID_MAPPING;
import static dev.logwright.wire.ErrorCode.INVALID_RECORD;
import static dev.logwright.wire.ErrorCode.INVALID_REQUEST;
import static dev.logwright.wire.ErrorCode.INVALID_TRANSACTION_TIMEOUT;
import static dev.logwright.wire.ErrorCode.INVALID_TXN_STATE;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.OPERATION_NOT_ATTEMPTED;
import static dev.logwright.wire.ErrorCode.POLICY_VIOLATION;
import static dev.logwright.wire.ErrorCode.TOPIC_AUTHORIZATION_FAILED;
import static dev.logwright.wire.ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
import static dev.logwright.wire.ErrorCode.UNSTABLE_OFFSET_COMMIT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.partition.AppendGate;
import dev.logwright.broker.partition.Partition;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.OffsetFetch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionsTest {
    private static final String STATE_TOPIC = "__transaction_state";
    private static final Path NOTES = SimulatedBroker.DATA.resolve("orders-0/producers");

    private final SimulatedBroker broker = new SimulatedBroker(
            Seed.value(),
            Map.of(
                    "log.flush.interval.messages", "1",
                    "offsets.topic.num.partitions", "1",
                    "transaction.state.log.num.partitions", "1",
                    "transactional.id.expiration.ms", "60000",
                    "logwright.max.transaction.bytes", "8000",
                    "logwright.max.group.bytes", "20000"));
    private TransactionalClient teller;

    @BeforeEach
    void startAProducer() {
        broker.create(TOPIC, 1);
        broker.call(FindCoordinator.API, new FindCoordinator.Request("teller", (byte) 1));
        broker.call(FindCoordinator.API, new FindCoordinator.Request(GROUP, (byte) 0));
        broker.loop.advance(100);
        teller = started("teller");
    }

    @Test
    void absurdRequestsForAnIdAreRefused() {
        assertThat(new TransactionalClient(broker, "").init()).isEqualTo(INVALID_REQUEST);
        assertThat(new TransactionalClient(broker, "x".repeat(1001)).init()).isEqualTo(INVALID_REQUEST);
        var other = new TransactionalClient(broker, "other");
        other.epoch = 3;
        assertThat(other.init()).as("an epoch without an id").isEqualTo(INVALID_REQUEST);
        for (int timeout : List.of(Integer.MIN_VALUE, 0, 900_001)) {
            teller.timeoutMillis = timeout;
            assertThat(teller.init()).isEqualTo(INVALID_TRANSACTION_TIMEOUT);
        }
    }

    @Test
    void partitionsAreAddedAllOrNone() {
        assertThat(teller.add(TOPIC, "missing", STATE_TOPIC))
                .containsExactly(OPERATION_NOT_ATTEMPTED, UNKNOWN_TOPIC_OR_PARTITION, TOPIC_AUTHORIZATION_FAILED);
        assertThat(teller.produce("a")).isEqualTo(INVALID_TXN_STATE);
        assertThat(teller.commitOffset(1, "")).isEqualTo(INVALID_TXN_STATE);
        assertThat(teller.end(true)).isEqualTo(INVALID_TXN_STATE);
    }

    @Test
    void aStrangerIsToldSoAndNotToTryAgain() {
        var stranger = new TransactionalClient(broker, "teller");
        assertThat(List.of(stranger.produce("a"), stranger.commitOffset(1, ""))).containsOnly(INVALID_RECORD);
        stranger.producerId = teller.producerId ^ 1;
        stranger.epoch = 0;
        assertThat(everyRequestOf(stranger)).containsOnly(INVALID_PRODUCER_ID_MAPPING);
        var longWinded = new TransactionalClient(broker, "x".repeat(1001));
        longWinded.producerId = 1;
        longWinded.epoch = 0;
        assertThat(everyRequestOf(longWinded)).containsOnly(INVALID_REQUEST);
    }

    @Test
    void aDecisionCanBeRepeatedButNotChanged() {
        teller.write("a");
        assertThat(List.of(teller.end(true), teller.end(true), teller.end(false)))
                .containsExactly(NONE, NONE, INVALID_TXN_STATE);
        assertThat(teller.produce("late")).isEqualTo(INVALID_TXN_STATE);
        assertStableWithAbortsAt(2);
    }

    @Test
    void aSuccessorAbortsWhatIsOpenAndFencesItsPredecessor() {
        teller.write("a");
        started("teller");
        assertThat(everyRequestOf(teller)).containsOnly(INVALID_PRODUCER_EPOCH);
        assertThat(teller.init()).isEqualTo(INVALID_PRODUCER_EPOCH);
        assertStableWithAbortsAt(2, 0L);
    }

    @Test
    void aProducerWhoseTransactionTimedOutMayGoOnInANewEpoch() {
        teller.write("a");
        broker.loop.advance(TIMEOUT_MILLIS + 1_000);
        assertThat(teller.end(true)).isEqualTo(INVALID_PRODUCER_EPOCH);
        assertThat(teller.init()).isEqualTo(NONE);
        teller.write("b");
        teller.end(true);
        assertStableWithAbortsAt(4, 0L);
    }

    @Test
    void anIdleIdExpiresButOneInATransactionDoesNot() throws IOException {
        var busy = new TransactionalClient(broker, "busy");
        busy.timeoutMillis = 900_000;
        busy.init();
        busy.write("a");
        broker.loop.advance(130_000);
        restart("clean");
        assertThat(teller.add(TOPIC)).containsExactly(INVALID_PRODUCER_ID_MAPPING);
        assertThat(started("teller").producerId).isNotEqualTo(teller.producerId);
        assertThat(busy.end(true)).isEqualTo(NONE);
    }

    @Test
    void aFloodOfIdsIsRefusedUntilItExpiresAndKnownIdsGoOn() {
        List<ErrorCode> answers = IntStream.range(0, 20)
                .mapToObj(index -> new TransactionalClient(broker, "flood" + index).init())
                .toList();
        assertThat(answers).startsWith(NONE).endsWith(POLICY_VIOLATION);
        teller.write("a");
        assertThat(teller.end(true)).isEqualTo(NONE);
        broker.loop.advance(130_000);
        assertThat(new TransactionalClient(broker, "flood19").init()).isEqualTo(NONE);
    }

    @Test
    void manyTransactionsCannotFillMemoryWithOffsetsForOnePartition() {
        String metadata = "m".repeat(4_000);
        teller.addOffsets();
        assertThat(teller.commitOffset(1, metadata)).isEqualTo(NONE);
        teller.end(true);
        List<ErrorCode> answers = IntStream.range(0, 8)
                .mapToObj(index -> {
                    TransactionalClient rival = started("rival" + index);
                    rival.addOffsets();
                    return rival.commitOffset(2, metadata);
                })
                .toList();
        assertThat(answers).startsWith(NONE).endsWith(INVALID_COMMIT_OFFSET_SIZE);
    }

    @Test
    void aProducerThatRunsOutOfEpochsGetsANewId() {
        skipToTheLastEpoch();
        long oldId = teller.producerId;
        teller.write("a");
        assertThat(teller.init()).isEqualTo(NONE);
        assertThat(teller.producerId).isNotEqualTo(oldId);
        assertThat(teller.epoch).isZero();
        assertStableWithAbortsAt(2, 0L);
    }

    @Test
    void theEpochThatIsKeptForFencingCannotBeUsed() {
        skipToTheLastEpoch();
        teller.write("a");
        broker.loop.advance(TIMEOUT_MILLIS + 1_000);
        teller.epoch = Short.MAX_VALUE;
        assertThat(teller.add(TOPIC)).containsExactly(INVALID_PRODUCER_EPOCH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clean", "power", "damaged notes"})
    void openAndAbortedTransactionsOutlastARestart(String how) throws IOException {
        teller.write("aborted");
        teller.end(false);
        teller.write("open");
        teller.addOffsets();
        teller.commitOffset(7, "");
        restart(how);
        assertThat(readCommitted().lastStableOffset()).isEqualTo(2);
        assertThat(stableOffset().error()).isEqualTo(UNSTABLE_OFFSET_COMMIT);

        assertThat(teller.end(true)).isEqualTo(NONE);
        assertStableWithAbortsAt(4, 0L);
        assertThat(stableOffset().offset()).isEqualTo(7);
    }

    @Test
    void aTransactionTimesOutAcrossARestartAndItsOffsetsNeverCount() throws IOException {
        teller.write("a");
        teller.addOffsets();
        teller.commitOffset(7, "");
        restart("power");
        broker.loop.advance(TIMEOUT_MILLIS + 1_000);
        assertStableWithAbortsAt(2, 0L);
        assertThat(stableOffset().error()).isEqualTo(NONE);
        assertThat(stableOffset().offset()).isEqualTo(OffsetFetch.NO_OFFSET);
    }

    @Test
    void staleNotesDoNotKeepOpenATransactionWhoseMarkerHasBeenDeleted() throws IOException {
        Path stale = NOTES.resolveSibling("stale");
        teller.write("a");
        broker.stop();
        broker.disk.rename(NOTES, stale);
        broker.start();
        broker.loop.advance(100);
        assertThat(teller.end(true)).isEqualTo(NONE);
        broker.loop.await(partition(TOPIC).deleteRecordsBefore(2, 1_000));
        broker.produce(TOPIC, "b");
        broker.stop();
        broker.disk.rename(stale, NOTES);
        broker.start();
        assertThat(partition(TOPIC).visibleEnd(true)).isEqualTo(3);
    }

    private TransactionalClient started(String id) {
        return TransactionalClient.started(broker, id);
    }

    private static List<ErrorCode> everyRequestOf(TransactionalClient client) {
        return List.of(
                client.add(TOPIC).get(0),
                client.produce("a"),
                client.addOffsets(),
                client.commitOffset(1, ""),
                client.end(true));
    }

    private void restart(String how) throws IOException {
        if (how.equals("power")) {
            broker.losePower();
        } else {
            broker.stop();
        }
        if (how.equals("damaged notes")) {
            broker.disk.flipByte(NOTES, 12);
        }
        broker.start();
        broker.loop.advance(100);
    }

    /** Writes the record that 32,766 requests for a new epoch would have left. */
    private void skipToTheLastEpoch() {
        teller.epoch = Short.MAX_VALUE - 1;
        long now = broker.loop.wallMillis();
        ByteBuffer key =
                ByteBuffer.allocate(10).putShort((short) 0).putShort((short) 6).put("teller".getBytes(UTF_8));
        ByteBuffer value = ByteBuffer.allocate(47).putShort((short) 0);
        value.putLong(teller.producerId)
                .putShort(teller.epoch)
                .putInt(TIMEOUT_MILLIS)
                .put((byte) 0)
                .putInt(0);
        value.putLong(now).putLong(-1).putLong(-1).putShort((short) -1);
        RecordBatch batch = new BatchBuilder(Compression.NONE)
                .append(now, key.array(), value.array())
                .build();
        broker.loop.await(partition(STATE_TOPIC).append(new AppendGate.Offer(batch, true, null), 1_000));
    }

    private Partition partition(String topic) {
        return broker.server.partitions().all().stream()
                .filter(partition -> partition.id().topic().equals(topic))
                .findFirst()
                .orElseThrow();
    }

    private void assertStableWithAbortsAt(long end, Long... firstOffsets) {
        Fetch.PartitionResponse read = readCommitted();
        assertThat(List.of(read.lastStableOffset(), read.highWatermark())).containsOnly(end);
        assertThat(read.abortedTransactions())
                .map(Fetch.AbortedTransaction::firstOffset)
                .containsExactly(firstOffsets);
    }

    private Fetch.PartitionResponse readCommitted() {
        var request = new Fetch.Request(
                -1, 0, 0, 1 << 20, (byte) 1, 0, -1, Requests.fetch(TOPIC, 0, 0).topics(), List.of());
        return Requests.only(broker.call(Fetch.API, request));
    }

    private OffsetFetch.PartitionResponse stableOffset() {
        var request = new OffsetFetch.Request(GROUP, List.of(new OffsetFetch.TopicRequest(TOPIC, List.of(0))), true);
        return broker.call(OffsetFetch.API, request)
                .topics()
                .get(0)
                .partitions()
                .get(0);
    }
}
