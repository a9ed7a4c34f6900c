package dev.logwright.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.coordination.zookeeper.real.Clients;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Member;
import dev.logwright.runtime.Address;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.curator.framework.CuratorFramework;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three brokers, under a chroot, on an ensemble of three ZooKeeper servers. */
@Timeout(180)
class EnsembleTest {
    private static final String LOOPBACK = "127.0.0.1";
    private static final ConditionFactory PATIENTLY = await().atMost(Duration.ofMinutes(1));

    @TempDir
    Path folder;

    private final List<RunningZooKeeper> ensemble = new ArrayList<>();
    private final Map<Integer, RunningServer> brokers = new TreeMap<>();

    @AfterEach
    void stop() {
        brokers.values().forEach(RunningServer::kill);
        ensemble.forEach(RunningZooKeeper::close);
    }

    @Test
    void theClusterTakesWritesAndElectsLeadersAfterZooKeeperLosesItsLeader() throws Exception {
        String hosts = startEnsemble();
        String bootstrap = startBrokers(hosts + "/teams/blue");
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
            var topic = new NewTopic(Ledger.TOPIC, Ledger.PARTITIONS, (short) 3);
            admin.createTopics(List.of(topic)).all().get();
        }
        var ledger = new Ledger();

        try (var writer = new SteadyWriter(ledger, bootstrap)) {
            writer.awaitProgress("at first");

            RunningZooKeeper leader = ensemble.stream()
                    .filter(server -> server.role().equals("leader"))
                    .findAny()
                    .orElseThrow();
            leader.close();
            ensemble.remove(leader);
            writer.awaitProgress("while ZooKeeper elects a leader");
            awaitRoles("leader", "follower");

            int controller = cluster().controller();
            assertThat(cluster().topics().get(Ledger.TOPIC).partitions())
                    .as("the controller leads a partition too")
                    .anyMatch(partition -> partition.leader() == controller);
            brokers.remove(controller).kill();
            writer.awaitProgress("after the controller was killed");
            PATIENTLY.until(() -> brokers.containsKey(cluster().controller()));
        }

        assertThat(ledger.verify(bootstrap, "in the end")).isGreaterThanOrEqualTo(ledger.sent());
        try (CuratorFramework client = Clients.newClient(ConnectString.parse(hosts), 20_000)) {
            client.start();
            client.blockUntilConnected();
            assertThat(client.getChildren().forPath("/")).containsExactlyInAnyOrder("teams", "zookeeper");
            assertThat(client.getChildren().forPath("/teams/blue/brokers/ids")).hasSize(2);
        }
    }

    private String startEnsemble() throws IOException {
        List<Address> free = freeAddresses(6);
        List<Member> members = new ArrayList<>();
        for (int id = 1; id <= 3; id++) {
            members.add(new Member(id, free.get(2 * id - 2), free.get(2 * id - 1)));
        }
        for (Member member : members) {
            Path data = folder.resolve("zookeeper-" + member.id());
            ensemble.add(RunningZooKeeper.start(
                    ZooKeeperSettings.alone(new Address(LOOPBACK, 0), data, 200).inEnsemble(member.id(), members)));
        }
        awaitRoles("leader", "follower", "follower");
        return ensemble.stream().map(server -> server.address().toString()).collect(Collectors.joining(","));
    }

    private String startBrokers(String zooKeeper) {
        for (int id = 1; id <= 3; id++) {
            brokers.put(
                    id,
                    RunningServer.start(new ServerSettings(Map.of(
                            "broker.id",
                            Integer.toString(id),
                            "listeners",
                            "PLAINTEXT://" + LOOPBACK + ":0",
                            "log.dirs",
                            folder.resolve("broker-" + id).toString(),
                            "min.insync.replicas",
                            "2",
                            "zookeeper.connect",
                            zooKeeper))));
        }
        return brokers.values().stream()
                .map(broker -> broker.address().toString())
                .collect(Collectors.joining(","));
    }

    private void awaitRoles(String... roles) {
        PATIENTLY.untilAsserted(
                () -> assertThat(ensemble).extracting(RunningZooKeeper::role).containsExactlyInAnyOrder(roles));
    }

    private Cluster cluster() {
        return brokers.values().iterator().next().cluster().join();
    }

    /** Each port is held until all are chosen, so that none comes twice. */
    private static List<Address> freeAddresses(int count) throws IOException {
        if (count == 0) {
            return new ArrayList<>();
        }
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            List<Address> addresses = freeAddresses(count - 1);
            addresses.add(new Address(LOOPBACK, socket.getLocalPort()));
            return addresses;
        }
    }
}
