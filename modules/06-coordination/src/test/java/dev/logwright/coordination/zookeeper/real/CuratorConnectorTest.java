package dev.logwright.coordination.zookeeper.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperContract;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.real.RealRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one server, and each has a chroot of its own. */
class CuratorConnectorTest extends ZooKeeperContract {
    private static final int PATIENT_MILLIS = 30_000;
    private static final AtomicInteger CHROOTS = new AtomicInteger();

    @TempDir
    static Path data;

    private static RealRuntime runtime;
    private static RunningZooKeeper server;

    private final String chroot = "/tests/" + CHROOTS.incrementAndGet();
    private int connectionTimeoutMillis = PATIENT_MILLIS;

    @BeforeAll
    static void start() throws IOException {
        runtime = new RealRuntime("zookeeper-test");
        server = startAt(new Address("127.0.0.1", 0));
    }

    @AfterAll
    static void stop() {
        runtime.close();
        server.close();
    }

    @Override
    protected ZooKeeper.Connector connector() {
        return connectorTo(server.address() + chroot);
    }

    @Override
    protected <T> T await(Supplier<CompletableFuture<T>> call) {
        return runtime.submit(call::get).join();
    }

    @Override
    protected void until(BooleanSupplier condition) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMillis(PATIENT_MILLIS))
                .until(condition::getAsBoolean);
    }

    @Override
    protected void stopEnsemble() {
        server.close();
        connectionTimeoutMillis = 300;
    }

    @Override
    protected void startEnsemble() {
        try {
            server = startAt(server.address());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected void expire(ZooKeeper session) {
        server.expireSession(session.sessionId());
    }

    @Test
    void everythingIsKeptUnderTheChroot() {
        write(new Op.Create("/a", "inside", false));

        try (CuratorConnector connector = connectorTo(server.address().toString())) {
            ZooKeeper whole = await(() -> connector.connect(LONG_SESSION_MILLIS, listener(new ArrayList<>())));
            assertThat(await(() -> whole.read(chroot + "/a")).orElseThrow().data())
                    .isEqualTo("inside");
        }
    }

    @Test
    void closingTheConnectorEndsTheSessionsOfALoopThatHasStopped() {
        var doomed = new RealRuntime("doomed");
        var connector = new CuratorConnector(
                doomed.environment().loop(), ConnectString.parse(server.address() + chroot), PATIENT_MILLIS);
        doomed.submit(() -> connector
                        .connect(LONG_SESSION_MILLIS, listener(new ArrayList<>()))
                        .thenCompose(session -> session.write(List.of(new Op.Create("/e", "", true)))))
                .join();
        assertThat(read("/e")).isPresent();

        doomed.close();
        connector.close();

        assertThat(read("/e")).isEmpty();
    }

    @Test
    void anEnsembleThatCannotBeReachedIsNamed() {
        stopEnsemble();

        assertThat(failureOf(() -> connector().connect(LONG_SESSION_MILLIS, listener(heard))))
                .hasMessageContaining("ZooKeeper at " + server.address() + chroot + " gave no answer within 300 ms");
        startEnsemble();
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aServerThatNeverAnswersHoldsUpNoneOfTheLoopsWorkers() throws IOException {
        connectionTimeoutMillis = 50;
        var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        var address = new Address(silent.getInetAddress().getHostAddress(), silent.getLocalPort());
        try (CuratorConnector connector = connectorTo(address.toString());
                silent) {
            for (int attempt = 0; attempt < 8; attempt++) {
                assertThat(failureOf(() -> connector.connect(600_000, listener(heard))))
                        .hasMessageContaining("no answer");
            }

            assertThat(await(() -> runtime.environment().loop().offload(() -> "synced")))
                    .isEqualTo("synced");
        }
    }

    private CuratorConnector connectorTo(String ensemble) {
        return new CuratorConnector(
                runtime.environment().loop(), ConnectString.parse(ensemble), connectionTimeoutMillis);
    }

    private static RunningZooKeeper startAt(Address address) throws IOException {
        return RunningZooKeeper.start(
                ZooKeeperSettings.alone(address, data, 100).withSessionBounds(1_000, 20_000));
    }
}
