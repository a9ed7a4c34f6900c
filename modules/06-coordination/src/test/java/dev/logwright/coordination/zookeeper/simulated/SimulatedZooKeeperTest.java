package dev.logwright.coordination.zookeeper.simulated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperContract;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SimulatedZooKeeperTest extends ZooKeeperContract {
    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());
    private final SimulatedZooKeeper ensemble = new SimulatedZooKeeper(loop, Seed.value());
    private final ZooKeeperLink link = ensemble.link("node");

    @Override
    protected ZooKeeper.Connector connector() {
        return link.connector(loop);
    }

    @Override
    protected <T> T await(Supplier<CompletableFuture<T>> call) {
        return loop.await(call.get());
    }

    @Override
    protected void until(BooleanSupplier condition) {
        loop.runUntil(condition);
    }

    @Override
    protected void stopEnsemble() {
        ensemble.stop();
    }

    @Override
    protected void startEnsemble() {
        ensemble.start();
    }

    @Override
    protected void expire(ZooKeeper session) {
        link.expireSessions();
    }

    @Test
    void closingEndsEvenIfItsReplyNeverComes() {
        ZooKeeper session = loop.await(link.connector(loop).connect(3_000, listener(new ArrayList<>())));
        link.hold(Traffic.REPLIES);

        CompletableFuture<Void> closed = session.close();
        loop.advance(3_000);

        assertThat(closed).isCompleted();
    }

    @Test
    void aNodeWhoseLoopStandsStillLosesItsSessionAndHearsOfItLate() {
        var paused = new SimulatedLoop(Seed.value());
        List<String> calls = new ArrayList<>();
        ZooKeeper session =
                paused.await(ensemble.link("paused").connector(paused).connect(3_000, listener(calls)));
        var unused = session.write(List.of(new Op.Create("/e", "", true)));

        loop.advance(2_900);
        assertThat(ensemble.read("/e")).isPresent();
        loop.advance(200);
        assertThat(ensemble.read("/e")).isEmpty();
        assertThat(calls).isEmpty();

        paused.advance(1_000);
        assertThat(calls).containsExactly("suspended", "lost");
    }

    @Test
    void aNodeThatIsCutOffIsSuspendedBeforeItsSessionExpires() {
        write(new Op.Create("/e", "", true));
        loop.advance(10 * LONG_SESSION_MILLIS);

        link.cut();
        until(() -> ensemble.read("/e").isEmpty());

        assertThat(heard).containsExactly("suspended");
        link.restore();
        until(() -> heard.contains("lost"));
    }

    @Test
    void aWriteWhoseReplyIsLostHasBeenMade() {
        link.loseNextReplyTo(ops -> ops.contains(create("/b")));
        write(create("/a"));

        assertThat(failureOf(() -> zooKeeper.write(List.of(create("/b")))).kind())
                .isEqualTo(Kind.CONNECTION_LOST);

        until(() -> heard.contains("reconnected"));
        assertThat(read("/b")).isPresent();
    }

    @Test
    void heldTrafficWaitsWithoutHarmingTheSession() {
        link.hold(Traffic.REQUESTS);
        link.hold(Traffic.REPLIES);
        CompletableFuture<Void> written = zooKeeper.write(List.of(create("/a")));
        loop.advance(2 * LONG_SESSION_MILLIS);
        assertThat(ensemble.read("/a")).isEmpty();

        link.release(Traffic.REQUESTS);
        loop.advance(100);
        assertThat(ensemble.read("/a")).isPresent();
        assertThat(written).isNotDone();

        link.heal();
        loop.await(written);
        assertThat(heard).isEmpty();
    }

    @Test
    void readsLagButNeverGoBack() {
        ensemble.setLongestLag(500);
        ensemble.write(create("/n"));
        loop.advance(501);
        List<Integer> versions = new ArrayList<>();
        int staleReads = 0;
        for (int version = 1; version <= 100; version++) {
            ensemble.write(new Op.Update("/n", "", Op.ANY_VERSION), create("/n/" + version));
            int seen = read("/n").orElseThrow().version();
            assertThat(await(() -> zooKeeper.children("/n"))).hasSizeBetween(seen, version);
            versions.add(seen);
            staleReads += seen < version ? 1 : 0;
        }

        assertThat(versions).isSorted();
        assertThat(staleReads).isPositive();
    }

    @Test
    void oneEventMayStandForManyChangesOrForNone() {
        var busy = new AtomicInteger();
        var idle = new AtomicInteger();
        ensemble.write(create("/busy"));
        watch("/busy", busy::incrementAndGet);
        watch("/idle", idle::incrementAndGet);
        loop.advance(100);

        for (int i = 0; i < 1_000; i++) {
            ensemble.write(new Op.Update("/busy", "", Op.ANY_VERSION));
        }
        loop.advance(100);

        assertThat(busy).hasValue(2);
        assertThat(idle).hasValue(2);
    }

    @Test
    void anObserverSeesWhoMadeEachWrite() {
        List<AppliedWrite> writes = new ArrayList<>();
        ensemble.observe(writes::add);
        ensemble.observeRefusals((node, refusal) -> heard.add(node + " " + refusal.kind()));
        Op ephemeral = new Op.Create("/e", "", true);
        write(ephemeral);
        failureOf(() -> zooKeeper.write(List.of(ephemeral)));
        await(zooKeeper::close);

        assertThat(heard).containsExactly("node NODE_EXISTS");
        long id = zooKeeper.sessionId();
        assertThat(writes)
                .containsExactly(
                        new AppliedWrite(1, "node", id, List.of(ephemeral), false),
                        new AppliedWrite(3, "node", id, List.of(new Op.Delete("/e", Op.ANY_VERSION)), true));
    }
}
