package dev.logwright.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.consumer.Position;
import dev.logwright.clients.internal.producer.OutgoingRecord;
import dev.logwright.clients.internal.producer.ProducerCore;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.clients.internal.producer.Receipt;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The clients' cores against production brokers that are stale, silent or gone. Broker 1 is asked first. */
class SimulatedFailoverTest {
    private final SimulatedCluster cluster = SimulatedCluster.start(Seed.value(), 3, Map.of());
    private int hosts;

    @Test
    void aPausedBootstrapBrokerCostsLessThanARequestTimeout() {
        TopicPartition orders = cluster.createPartition("orders", 2, 3);
        cluster.broker(1).pause();
        long start = cluster.world().now();

        assertThat(cluster.await(send(producer(""), "a")).offset()).isZero();
        assertThat(poll(consumer(orders, ""))).containsExactly("a");
        assertThat(cluster.world().now() - start).isLessThan(3000);
    }

    @Test
    void clientsLeaveALeaderThatDoesNotKnowThatItHasBeenReplaced() {
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        ProducerCore producer = producer("request.timeout.ms=2000");
        ConsumerCore consumer = consumer(orders, "metadata.max.age.ms=1000");
        cluster.await(send(producer, "before"));
        assertThat(poll(consumer)).containsExactly("before");

        cluster.broker(1).isolate();

        for (int i = 1; i <= 10; i++) {
            assertThat(cluster.await(send(producer, "after")).offset()).isEqualTo(i);
            assertThat(poll(consumer))
                    .as("the stale broker is asked again, and not believed")
                    .containsExactly("after");
            cluster.advance(1000);
        }
    }

    @Test
    void aPositionFromALaterEpochIsNotJudgedByAStaleLeader() {
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        cluster.write(orders, "a");
        cluster.broker(1).isolate();
        cluster.await("another leader", () -> cluster.decision(orders).leader() != 1);
        cluster.write(orders, "b");
        cluster.write(orders, "c");

        ConsumerCore consumer = consumer(orders, "");
        consumer.seek(orders, new Position(2, cluster.decision(orders).leaderEpoch()));

        assertThat(poll(consumer))
                .as("broker 1 would say that offset 2 is out of range")
                .containsExactly("c");
    }

    @Test
    void clientsOutliveEveryBrokerAtOnce() {
        TopicPartition orders = cluster.createPartition("orders", 1, 2, 3);
        ProducerCore producer = producer("");
        ConsumerCore consumer = consumer(orders, "");
        cluster.await(send(producer, "before"));
        assertThat(poll(consumer)).containsExactly("before");

        cluster.world().brokers().forEach(SimulatedBroker::kill);
        var during = send(producer, "during");
        cluster.await(consumer.awaitRecords(10_000));
        cluster.heal();

        assertThat(cluster.await(during).offset()).isEqualTo(1);
        assertThat(poll(consumer)).containsExactly("during");
    }

    @Test
    void withNoResetPolicyACutLogFailsEveryPollUntilASeek() {
        cluster.trace().expectLosses();
        var reckless = Map.of("unclean.leader.election.enable", "true", "min.insync.replicas", "1");
        TopicPartition orders =
                cluster.createTopic("orders", List.of(List.of(2, 3)), reckless).get(0);
        ConsumerCore consumer = consumer(orders, "auto.offset.reset=none");
        consumer.seek(orders, 0);
        cluster.write(orders, "kept");
        cluster.broker(3).kill();
        cluster.write(orders, "lost");
        assertThat(poll(consumer)).containsExactly("kept", "lost");
        cluster.broker(2).kill();
        cluster.start(cluster.broker(3));
        cluster.write(orders, "new");
        cluster.write(orders, "newer");

        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> poll(consumer))
                    .hasMessage("Could not read offset 2 of orders-0: a new leader has cut the log back to offset 1.");
        }
        consumer.seek(orders, 1);
        assertThat(poll(consumer)).containsExactly("new", "newer");
    }

    @Test
    void aFailedRecordIsInDoubtOnlyIfTheLeaderMayHaveIt() {
        TopicPartition orders = cluster.createPartition("orders", 1, 2);
        ProducerCore producer = producer("delivery.timeout.ms=1000");
        cluster.await(send(producer, "a"));

        cluster.broker(2).pause();
        assertThat(failureOf(send(producer, "appended, and never replicated")).isInDoubt())
                .isTrue();

        cluster.advance(10_000);
        assertThat(cluster.decision(orders).leader()).isEqualTo(1);
        ClientFailure refusal = failureOf(send(producer, "refused"));
        assertThat(refusal).hasMessageEndingWith("too few replicas are in sync, so nothing was written.");
        assertThat(refusal.isInDoubt()).isFalse();
    }

    private ProducerCore producer(String more) {
        return new ProducerCore(cluster.newClient("client" + hosts++), ProducerSettings.of(settings(more)));
    }

    private ConsumerCore consumer(TopicPartition partition, String more) {
        var consumer = new ConsumerCore(
                cluster.newClient("client" + hosts++),
                ConsumerSettings.of(settings("auto.offset.reset=earliest " + more)));
        consumer.assign(List.of(partition));
        return consumer;
    }

    private Map<String, String> settings(String more) {
        return SimulatedCluster.settings("bootstrap.servers=" + cluster.bootstrapServers() + " " + more);
    }

    private static CompletableFuture<Receipt> send(ProducerCore producer, String value) {
        return producer.send(new OutgoingRecord("orders", 0, null, value.getBytes(UTF_8)));
    }

    private List<String> poll(ConsumerCore consumer) {
        cluster.await(consumer.awaitRecords(30_000));
        return consumer.take((partition, record) -> new String(record.valueBytes(), UTF_8));
    }

    private ClientFailure failureOf(CompletableFuture<Receipt> result) {
        return cluster.await(result.handle((receipt, failure) -> ClientFailure.from(failure)));
    }
}
