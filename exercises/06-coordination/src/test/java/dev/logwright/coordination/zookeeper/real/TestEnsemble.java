package dev.logwright.coordination.zookeeper.real;

import static org.awaitility.Awaitility.await;

import dev.logwright.runtime.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;

/** A real ZooKeeper server, with a client for the class under test and another for the test itself. */
final class TestEnsemble implements AutoCloseable {
    private static final int SESSION_MILLIS = 30_000;

    private final Path data = Files.createTempDirectory("zookeeper");
    private RunningZooKeeper server = RunningZooKeeper.start(data);
    private final CuratorFramework client = connect();
    private final CuratorFramework other = connect();
    private int folders;

    TestEnsemble() throws IOException {}

    static void until(String what, Callable<Boolean> condition) {
        await(what)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .pollInSameThread()
                .atMost(Duration.ofSeconds(6))
                .until(condition);
    }

    CuratorFramework client() {
        return client;
    }

    CuratorFramework other() {
        return other;
    }

    /** Makes a node that no test has used. */
    String newFolder() throws Exception {
        return other.create().forPath("/test" + folders++);
    }

    /** Keeps the client's callbacks, and so all answers to background requests, waiting until the latch is opened. */
    CountDownLatch holdAnswers() throws Exception {
        var release = new CountDownLatch(1);
        client.checkExists().inBackground((same, event) -> release.await()).forPath("/");
        return release;
    }

    /** Returns once the client has had every answer and event that is due to it. */
    void settle() throws Exception {
        var answered = new Semaphore(0);
        client.checkExists().inBackground((same, event) -> answered.release()).forPath("/");
        answered.acquire();
    }

    void stop() {
        server.close();
        until("the clients notice that ZooKeeper has stopped", () -> connected() == 0);
    }

    void restart() throws IOException {
        Address address = server.address();
        server = RunningZooKeeper.start(ZooKeeperSettings.alone(address, data, 200));
        until("the clients connect again", () -> connected() == 2);
    }

    @Override
    public void close() throws IOException {
        client.close();
        other.close();
        server.close();
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private long connected() {
        return List.of(client, other).stream()
                .filter(each -> each.getZookeeperClient().isConnected())
                .count();
    }

    private CuratorFramework connect() {
        CuratorFramework fresh =
                Clients.newClient(ConnectString.parse(server.address().toString()), SESSION_MILLIS);
        fresh.start();
        until("a client connects", fresh.getZookeeperClient()::isConnected);
        return fresh;
    }
}
