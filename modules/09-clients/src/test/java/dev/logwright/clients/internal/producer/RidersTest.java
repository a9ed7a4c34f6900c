package dev.logwright.clients.internal.producer;

import static dev.logwright.wire.ErrorCode.MESSAGE_TOO_LARGE;
import static dev.logwright.wire.ErrorCode.NETWORK_EXCEPTION;
import static dev.logwright.wire.ErrorCode.NONE;
import static dev.logwright.wire.ErrorCode.NOT_ENOUGH_REPLICAS;
import static dev.logwright.wire.ErrorCode.UNKNOWN_SERVER_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.MockCluster;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Each letter is a batch. "a" leaves alone, and "c" to "f" then ride behind "b". */
class RidersTest {
    private static final List<String> LETTERS = List.of("a", "b", "c", "d", "e", "f", "g", "h");

    private final MockCluster cluster = new MockCluster(Seed.value());

    @Test
    void fiveBatchesLeaveTogetherOnceTheLeaderKnowsTheProducer() {
        assertThat(inFlightAfterTheFirst(true)).isEqualTo(5);
    }

    @Test
    void withoutIdempotenceOneDoes() {
        assertThat(inFlightAfterTheFirst(false)).isEqualTo(1);
    }

    @Test
    void nothingRidesBehindABatchWhoseProducerTheLeaderMayNotKnow() {
        assertThat(offsetsOf(sendLetters(NOT_ENOUGH_REPLICAS))).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(cluster.partition(0).values()).isEqualTo(LETTERS);
    }

    @Test
    void norAfterAPauseInWhichItMayHaveBeenForgotten() {
        ProducerCore producer = producer(true);
        cluster.loop.await(send(producer, "forgotten"));
        cluster.loop.advance(1000);
        cluster.partition(0).batches.clear();
        cluster.produceFaults.add(NOT_ENOUGH_REPLICAS);

        offsetsOf(sendLetters(producer));

        assertThat(cluster.partition(0).values()).isEqualTo(LETTERS);
    }

    @Test
    void ridersWaitForABatchThatMustGoAgain() {
        assertThat(offsetsOf(sendLetters(NONE, NOT_ENOUGH_REPLICAS))).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(cluster.partition(0).values()).isEqualTo(LETTERS);
    }

    @Test
    void ridersWhoseAnswersAreLostAreStoredOnce() {
        var results = sendLetters(NONE, NONE, NONE, NONE, NONE, NETWORK_EXCEPTION);

        assertThat(offsetsOf(results)).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(cluster.partition(0).values()).isEqualTo(LETTERS);
    }

    @Test
    void ridersOutliveABatchThatIsRefused() {
        var results = sendLetters(NONE, MESSAGE_TOO_LARGE);

        assertThat(cluster.failureOf(results.get(1)).isInDoubt()).isFalse();
        assertThat(offsetsOf(results.subList(2, 8))).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
        assertThat(cluster.partition(0).values()).containsExactly("a", "c", "d", "e", "f", "g", "h");
    }

    @Test
    void ridersFailWithABatchThatIsInDoubt() {
        var results = sendLetters(NONE, UNKNOWN_SERVER_ERROR);

        assertThat(results.subList(2, 6))
                .map(cluster::failureOf)
                .allMatch(ClientFailure::isInDoubt)
                .map(ClientFailure::getMessage)
                .containsOnly("Could not send to orders-0: it was sent behind a batch that has failed.");
        assertThat(offsetsOf(results.subList(6, 8))).containsExactly(1L, 2L);
    }

    private int inFlightAfterTheFirst(boolean idempotent) {
        cluster.loop.await(sendLetters(producer(idempotent)).get(0));
        cluster.silent = true;
        cluster.loop.advance(5000);
        return cluster.produceRequests - 1;
    }

    private List<CompletableFuture<Receipt>> sendLetters(ErrorCode... fates) {
        cluster.produceFaults.addAll(List.of(fates));
        return sendLetters(producer(true));
    }

    private static List<CompletableFuture<Receipt>> sendLetters(ProducerCore producer) {
        return LETTERS.stream().map(letter -> send(producer, letter)).toList();
    }

    private static CompletableFuture<Receipt> send(ProducerCore producer, String value) {
        return producer.send(new OutgoingRecord(MockCluster.TOPIC, 0, null, value.getBytes(UTF_8)));
    }

    private List<Long> offsetsOf(List<CompletableFuture<Receipt>> results) {
        return results.stream()
                .map(result -> cluster.loop.await(result).offset())
                .toList();
    }

    private ProducerCore producer(boolean idempotent) {
        var settings = MockCluster.settings("batch.size", 0, "enable.idempotence", idempotent);
        return new ProducerCore(cluster.environment, ProducerSettings.of(settings));
    }
}
