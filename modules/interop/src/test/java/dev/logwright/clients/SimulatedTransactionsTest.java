package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.clients.internal.producer.Receipt;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.Hold;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The producer's core against production brokers, with requests and answers that are late or lost. */
class SimulatedTransactionsTest {
    private final SimulatedCluster cluster = SimulatedCluster.start(
            Seed.value(),
            3,
            SimulatedCluster.settings("transaction.state.log.num.partitions=1 offsets.topic.num.partitions=1"));
    private final TopicPartition orders = cluster.createPartition("orders", 2, 3, 1);
    private int hosts;

    @Test
    void aBatchWhoseAnswerIsLostIsWrittenOnce() {
        ProducerCore producer = producer("shop", "");
        cluster.await(send(producer, "a"));
        Hold answers = cluster.world().network().hold(packet -> packet.to().equals("shop"));
        var second = send(producer, "b");
        cluster.await("the answer", () -> !answers.caught().isEmpty());
        cluster.broker(2).kill();
        answers.drop();

        assertThat(cluster.await(second).offset()).isEqualTo(1);
        assertThat(committed()).containsExactly("a", "b");
    }

    @Test
    void aBatchThatWasGivenUpIsNotMistakenForTheNextAndCannotFollowIt() {
        ProducerCore producer =
                producer("shop", "delivery.timeout.ms=1500 request.timeout.ms=1000 retries=1 retry.backoff.ms=600");
        cluster.await(send(producer, "a"));
        Hold late = cluster.world().network().hold(packet -> packet.from().equals("shop"));
        assertThat(failureOf(send(producer, "late")).isInDoubt()).isTrue();
        late.catchNoMore();
        cluster.await(send(producer, "b"));
        late.release();
        cluster.advance(1000);

        assertThat(committed()).containsExactly("a", "b");
    }

    @Test
    void aGapLeftByAnUncleanElectionIsMended() {
        cluster.trace().expectLosses();
        var reckless = Map.of("unclean.leader.election.enable", "true", "min.insync.replicas", "1");
        cluster.createTopic("risky", List.of(List.of(2, 3)), reckless);
        ProducerCore producer = producer("shop", "");
        var record = new OutgoingRecord("risky", 0, null, new byte[1]);
        cluster.await(producer.send(record));
        cluster.advance(1000);
        cluster.broker(3).kill();
        cluster.await(producer.send(record));
        cluster.broker(2).kill();
        cluster.start(cluster.broker(3));

        assertThat(cluster.await(producer.send(record)).offset()).isEqualTo(1);
    }

    @Test
    void aLateCommitDoesNotCommitTheNextTransaction() {
        ProducerCore producer = transactional("shop", "");
        write(producer, "a");
        Hold late = cluster.world().network().hold(packet -> packet.from().equals("shop"));
        var commit = producer.transactions().commit();
        cluster.await("the request", () -> !late.caught().isEmpty());
        late.catchNoMore();
        cluster.await(commit);

        write(producer, "b");
        late.release();
        cluster.advance(1000);
        cluster.await(producer.transactions().abort());

        assertThat(committed()).containsExactly("a");
    }

    @Test
    void aCommitInDoubtIsAnsweredByAskingAgain() {
        ProducerCore producer = transactional("shop", "max.block.ms=3000");
        write(producer, "a");
        Hold answers = cluster.world().network().hold(packet -> packet.to().equals("shop"));
        assertThat(failureOf(producer.transactions().commit()).isInDoubt()).isTrue();
        assertThatThrownBy(producer.transactions()::abort).hasMessageContaining("call commitTransaction again");
        answers.release();

        cluster.await(producer.transactions().commit());
        assertThat(committed()).containsExactly("a");
    }

    @Test
    void aCommitInDoubtThatNeverArrivedIsFoundToHaveTimedOut() {
        ProducerCore producer = transactional("shop", "max.block.ms=3000 transaction.timeout.ms=2000");
        write(producer, "a");
        Hold requests = cluster.world().network().hold(packet -> packet.from().equals("shop"));
        assertThat(failureOf(producer.transactions().commit()).isInDoubt()).isTrue();
        requests.release();

        ClientFailure failure = failureOf(producer.transactions().commit());
        assertThat(failure).hasMessageContaining("transaction.timeout.ms");
        assertThat(failure.isInDoubt()).isFalse();
        cluster.await(producer.transactions().abort());
        write(producer, "b");
        cluster.await(producer.transactions().commit());
        assertThat(committed()).containsExactly("b");
    }

    @Test
    void aProducerThatIsFencedDuringACommitInDoubtDoesNotClaimThatItFailed() {
        ProducerCore zombie = transactional("shop", "max.block.ms=3000");
        write(zombie, "a");
        Hold answers = cluster.world().network().hold(packet -> packet.to().equals("shop"));
        failureOf(zombie.transactions().commit());
        transactional("successor", "");
        answers.release();

        ClientFailure failure = failureOf(zombie.transactions().commit());
        assertThat(failure).hasMessageContaining("fenced");
        assertThat(failure.isInDoubt()).isTrue();
        assertThat(committed()).containsExactly("a");
    }

    @Test
    void everyAnswerIsTrueWhileLeadersAndCoordinatorsAreKilled() {
        ProducerCore producer = transactional("shop", "delivery.timeout.ms=2500");
        var random = new Random(Seed.value());
        var expected = new ArrayList<String>();
        for (int i = 0; i < 30; i++) {
            SimulatedBroker victim = cluster.leader(i % 2 == 0 ? orders : new TopicPartition("__transaction_state", 0));
            cluster.await(producer.transactions().begin());
            cluster.world().after(random.nextInt(40), victim::kill);
            var first = send(producer, i + "a");
            cluster.advance(random.nextInt(20));
            var second = send(producer, i + "b");
            if (random.nextInt(4) > 0
                    && cluster.await(producer.transactions().commit().handle((done, failure) -> failure == null))) {
                assertThat(List.of(first, second))
                        .allSatisfy(sent -> assertThat(sent).isCompleted());
                expected.addAll(List.of(i + "a", i + "b"));
            } else {
                cluster.await(producer.transactions().abort());
            }
            cluster.advance(50);
            cluster.heal();
        }
        assertThat(committed()).isNotEmpty().isEqualTo(expected);
    }

    private ProducerCore producer(String host, String more) {
        return new ProducerCore(cluster.newClient(host), ProducerSettings.of(settings(more)));
    }

    private ProducerCore transactional(String host, String more) {
        ProducerCore producer = producer(host, "transactional.id=till request.timeout.ms=1000 " + more);
        cluster.await(producer.transactions().init());
        return producer;
    }

    private Map<String, String> settings(String more) {
        return SimulatedCluster.settings("bootstrap.servers=" + cluster.bootstrapServers() + " " + more);
    }

    private void write(ProducerCore producer, String value) {
        cluster.await(producer.transactions().begin());
        cluster.await(send(producer, value));
    }

    private static CompletableFuture<Receipt> send(ProducerCore producer, String value) {
        return producer.send(new OutgoingRecord("orders", 0, null, value.getBytes(UTF_8)));
    }

    private List<String> committed() {
        var consumer = new ConsumerCore(
                cluster.newClient("reader" + hosts++),
                ConsumerSettings.of(settings("auto.offset.reset=earliest isolation.level=read_committed")));
        consumer.assign(List.of(orders));
        var values = new ArrayList<String>();
        do {
            cluster.await(consumer.awaitRecords(5000));
        } while (values.addAll(consumer.take((partition, record) -> new String(record.valueBytes(), UTF_8))));
        return values;
    }

    private ClientFailure failureOf(CompletableFuture<?> result) {
        return cluster.await(result.handle((value, failure) -> ClientFailure.from(failure)));
    }
}
