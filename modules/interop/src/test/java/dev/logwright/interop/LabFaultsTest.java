package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.Hosts;
import dev.logwright.lab.cluster.Lab;
import dev.logwright.lab.cluster.Orders;
import dev.logwright.lab.cluster.Plan;
import dev.logwright.lab.cluster.Ports;
import dev.logwright.lab.process.Classes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Node;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The lab's faults are real ones, as ZooKeeper and a stock client see them. */
@Tag("native-clients")
class LabFaultsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int RECORDS = 300;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path directory;

    private final Ledger ledger = new Ledger();
    private Lab lab;

    @BeforeEach
    void chooseDirectory() {
        lab = new Lab(directory.resolve("lab"));
    }

    @AfterEach
    void takeDown() throws Exception {
        lab.down();
    }

    @Test
    void aPausedOrIsolatedBrokerLosesItsSessionAndComesBack() throws Exception {
        up(lab.plan().withPort(Ports.anyFreeRange()));
        createTopic();
        lab.apply(Action.PAUSE, "1");
        awaitRegistered("2", "3");
        lab.apply(Action.RESUME, "1");
        awaitRegistered("1", "2", "3");

        lab.apply(Action.ISOLATE, "2");
        awaitRegistered("1", "3");
        eventually(() -> assertThat(inSyncAsSeenBy(1)).containsOnly(List.of(1, 3)));
        assertThat(inSyncAsSeenBy(2))
                .as("it answers clients, and has heard no news")
                .allMatch(ids -> ids.contains(2));
        lab.apply(Action.HEAL, "2");
        eventually(() -> assertThat(inSyncAsSeenBy(2)).containsOnly(List.of(1, 2, 3)));

        lab.apply(Action.ISOLATE, "zookeeper");
        awaitRegistered();
        lab.apply(Action.HEAL, "zookeeper");
        awaitRegistered("1", "2", "3");

        write();
        ledger.verify(lab.status().bootstrap(), "after the faults");
    }

    @Test
    void aLabWhoseEveryProcessWasKilledComesBackWhole() throws Exception {
        up(lab.plan().withPort(Ports.anyFreeRange()));
        createTopic();
        write();

        List<ProcessHandle> all = lab.status().pids().stream()
                .map(pid -> ProcessHandle.of(pid).orElseThrow())
                .toList();
        // The supervisor goes last, or the others would notice and begin to shut down.
        all.stream().skip(1).forEach(ProcessHandle::destroyForcibly);
        all.get(0).destroyForcibly();
        all.get(0).onExit().get();
        up(lab.plan());

        assertThat(all).hasSize(5);
        write();
        assertThat(ledger.verify(lab.status().bootstrap(), "after the restart")).isGreaterThanOrEqualTo(2 * RECORDS);
    }

    @Test
    void aLabKeepsToItsChrootInAnEnsembleThatIsNotItsOwn() throws Exception {
        try (var outside = RunningZooKeeper.start(directory.resolve("outside"))) {
            String ensemble = outside.address() + "/classes/monday";
            up(lab.plan().withPort(Ports.anyFreeRange()).withBrokers(1).withZooKeeper(ensemble));

            assertThat(lab.status().zookeeper()).isEqualTo(ensemble);
            assertThat(lab.status().pids()).hasSize(2);
            awaitRegistered("1");
            assertThatThrownBy(() -> Registrations.read(outside.address().toString()))
                    .hasMessageContaining("NoNode");
            assertThatThrownBy(() -> lab.apply(Action.KILL, "zookeeper")).hasMessageContaining("not the lab's own");
            lab.down();
        }
    }

    private void up(Plan plan) throws Exception {
        lab.up(new Orders(plan, Hosts.LOOPBACK, Classes.INHERITED), news -> {}).detach();
    }

    private void createTopic() throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", lab.status().bootstrap()))) {
            admin.createTopics(List.of(new NewTopic(Ledger.TOPIC, Ledger.PARTITIONS, (short) 3)))
                    .all()
                    .get();
        }
    }

    private void write() throws Exception {
        var acknowledged = new Semaphore(0);
        try (var producer = Ledger.producer(lab.status().bootstrap(), Map.of())) {
            for (int sent = 0; sent < RECORDS; sent++) {
                ledger.send(producer, acknowledged::release);
            }
        }
        assertThat(acknowledged.availablePermits()).isEqualTo(RECORDS);
    }

    /** Returns each partition's in-sync set. A new client's first question goes to the one broker that it was given. */
    private List<List<Integer>> inSyncAsSeenBy(int id) throws Exception {
        String address = "127.0.0.1:" + lab.status().brokers().get(id - 1).port();
        try (var producer = Ledger.producer(address, Map.of())) {
            return producer.partitionsFor(Ledger.TOPIC).stream()
                    .map(partition -> Stream.of(partition.inSyncReplicas())
                            .map(Node::id)
                            .sorted()
                            .toList())
                    .toList();
        }
    }

    private void awaitRegistered(String... ids) {
        eventually(() -> assertThat(Registrations.read(lab.status().zookeeper()).keySet())
                .containsExactly(ids));
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE).untilAsserted(assertion);
    }
}
