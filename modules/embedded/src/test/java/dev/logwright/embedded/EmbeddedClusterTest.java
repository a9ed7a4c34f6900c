package dev.logwright.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EmbeddedClusterTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);

    @Test
    @WithCluster
    void aBrokerComesBackOnItsPortWithItsData(EmbeddedCluster cluster) {
        String address = cluster.bootstrapServers();
        cluster.createTopic("orders", 1);
        send(cluster, "before the kill");
        cluster.kill(1);
        assertThat(cluster.runningBrokers()).isEmpty();
        cluster.restart(1);
        send(cluster, "before the restart");
        cluster.restart(1);

        assertThat(cluster.bootstrapServers()).isEqualTo(address);
        assertThat(read(cluster)).containsExactly("before the kill", "before the restart");
        assertThat(cluster.leader("orders", 0)).isEqualTo(1);
        assertThat(cluster.controller()).isEqualTo(1);
    }

    @Test
    @WithCluster(brokers = 3)
    void everyRoleFindsASuccessor(EmbeddedCluster cluster) {
        cluster.createTopic("orders", 1);
        send(cluster, "kept");

        int controller = cluster.controller();
        cluster.kill(controller);
        assertThat(cluster.runningBrokers())
                .hasSize(2)
                .contains(cluster.controller())
                .doesNotContain(controller);
        cluster.restart(controller);

        int coordinator = cluster.coordinator("billing");
        cluster.stop(coordinator);
        assertThat(cluster.coordinator("billing")).isNotEqualTo(coordinator);
        assertThat(cluster.leader("orders", 0)).isNotEqualTo(coordinator);
        assertThat(read(cluster)).containsExactly("kept");

        assertThat(cluster.addBroker()).isEqualTo(4);
        cluster.createTopic("spread", 3);
        assertThat(IntStream.range(0, 3).map(partition -> cluster.leader("spread", partition)))
                .containsExactlyInAnyOrderElementsOf(cluster.runningBrokers());
    }

    @Test
    void closingLeavesNoThreadAndNoFile() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Path folder;
        try (var cluster = EmbeddedCluster.start(2)) {
            folder = cluster.folder();
            cluster.createTopic("orders", 1);
            send(cluster, "one");
            cluster.kill(1);
            cluster.restart(1);
            assertThat(folder).isNotEmptyDirectory();
        }

        assertThat(folder).doesNotExist();
        await().pollInSameThread()
                .untilAsserted(() -> assertThat(before)
                        .containsAll(Thread.getAllStackTraces().keySet()));
    }

    @Test
    void settingsThatWouldNotTakeEffectAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EmbeddedCluster.start(1, Map.of("num.partition", "3")))
                .withMessageContaining("The nearest is num.partitions");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EmbeddedCluster.start(1, Map.of("num.partitions", "many")))
                .withMessageContaining("num.partitions");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EmbeddedCluster.start(1, Map.of("log.dirs", "data")))
                .withMessage("log.dirs cannot be set: an embedded cluster chooses it");
        assertThatIllegalArgumentException().isThrownBy(() -> EmbeddedCluster.start(0));
    }

    @Test
    @WithCluster
    void aMistakeIsNamedAtOnce(EmbeddedCluster cluster) {
        cluster.createTopic("orders", 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster.leader("order", 0))
                .withMessage("there is no topic 'order'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster.leader("orders", 1))
                .withMessage("the topic 'orders' has no partition 1");
        assertThatIllegalArgumentException().isThrownBy(() -> cluster.kill(2)).withMessageContaining("no broker 2");
        assertThatIllegalStateException().isThrownBy(cluster::addBroker).withMessageContaining("cannot grow");
        cluster.stop(1);
        assertThatIllegalStateException().isThrownBy(() -> cluster.kill(1)).withMessage("broker 1 is not running");
        assertThatIllegalStateException().isThrownBy(cluster::controller).withMessage("no broker is running");
        cluster.close();
        assertThatIllegalStateException().isThrownBy(() -> cluster.restart(1)).withMessage("the cluster is closed");
    }

    private static void send(EmbeddedCluster cluster, String value) {
        try (var producer = new Producer<>(settings(cluster), Serializer.string(), Serializer.string())) {
            producer.send(new ProducerRecord<>("orders", 0, "key", value)).join();
        }
    }

    private static List<String> read(EmbeddedCluster cluster) {
        try (var consumer = new Consumer<>(settings(cluster), Deserializer.string(), Deserializer.string())) {
            consumer.assign(List.of(ORDERS));
            consumer.seek(ORDERS, 0);
            long end = consumer.endOffsets(List.of(ORDERS)).get(ORDERS);
            var values = new ArrayList<String>();
            while (consumer.position(ORDERS) < end) {
                consumer.poll(Duration.ofSeconds(1)).forEach(record -> values.add(record.value()));
            }
            return values;
        }
    }

    private static Map<String, String> settings(EmbeddedCluster cluster) {
        return Map.of("bootstrap.servers", cluster.bootstrapServers());
    }
}
