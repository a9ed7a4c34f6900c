package dev.logwright.coordination;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.coordination.znode.ControllerEpoch;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.coordination.zookeeper.simulated.SimulatedZooKeeper;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.simulated.SimulatedLoop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A session with a simulated ZooKeeper, in which a test can make things happen between one request and the next. */
public final class TestSession implements ZooKeeper {
    private static final long PATIENCE_MILLIS = 20_000;

    public final SimulatedLoop loop;
    public final SimulatedZooKeeper ensemble;

    /** Every write that this session has asked for. */
    public final List<List<Op>> writes = new ArrayList<>();

    private final ZooKeeper session;
    private final Deque<Function<List<Op>, CompletableFuture<Void>>> comingWrites = new ArrayDeque<>();
    private Runnable afterNextWrite = () -> {};
    private int readsToLose;

    /** The first session with a new cluster's ZooKeeper, in which no controller has been elected yet. */
    public static TestSession inNewCluster(long seed) {
        var loop = new SimulatedLoop(seed);
        var ensemble = new SimulatedZooKeeper(loop, seed);
        ensemble.setLongestLag(0);
        Layout.FOLDERS.forEach(path -> ensemble.write(new Op.Create(path, "", false)));
        ensemble.write(new Op.Create(Layout.CONTROLLER_EPOCH, Json.write(new ControllerEpoch(0)), false));
        return new TestSession(loop, ensemble);
    }

    private TestSession(SimulatedLoop loop, SimulatedZooKeeper ensemble) {
        this.loop = loop;
        this.ensemble = ensemble;
        session = loop.await(ensemble.link("brokers").connector(loop).connect(10_000, new Deaf()));
    }

    public TestSession another() {
        return new TestSession(loop, ensemble);
    }

    /** Lets others act just before the next write reaches ZooKeeper. */
    public void beforeNextWrite(Runnable others) {
        comingWrites.add(ops -> later(others).thenCompose(done -> session.write(ops)));
    }

    /** Lets others act between the next write and its answer. */
    public void afterNextWrite(Runnable others) {
        afterNextWrite = others;
    }

    /** Has one more write fail with this, whether or not it has reached ZooKeeper. */
    public void failNextWrite(Kind kind, boolean reachesZooKeeper) {
        comingWrites.add(ops -> (reachesZooKeeper ? session.write(ops) : later(() -> {}))
                .exceptionally(unheard -> null)
                .thenCompose(
                        done -> failedFuture(new ZooKeeperException(kind, ZooKeeperException.NO_STEP, "by the test"))));
    }

    public void loseNextRead() {
        readsToLose++;
    }

    public <T> T await(CompletableFuture<T> future) {
        runUntilDone(future);
        assertThat(future.handle((value, failure) -> failure == null ? null : Failures.cause(failure))
                        .join())
                .as("the future should not fail")
                .isNull();
        return future.join();
    }

    /** Returns why the future fails, which it must. */
    public Kind failureOf(CompletableFuture<?> future) {
        runUntilDone(future);
        Throwable failure = future.handle((value, thrown) -> thrown == null ? null : Failures.cause(thrown))
                .join();
        assertThat(failure)
                .as("the future should fail with ZooKeeper's own exception")
                .isInstanceOf(ZooKeeperException.class);
        return ((ZooKeeperException) failure).kind();
    }

    @Override
    public CompletableFuture<Void> write(List<Op> ops) {
        writes.add(List.copyOf(ops));
        Runnable after = afterNextWrite;
        afterNextWrite = () -> {};
        CompletableFuture<Void> written = comingWrites.isEmpty()
                ? session.write(ops)
                : comingWrites.remove().apply(ops);
        return written.exceptionally(failure -> null)
                .thenCompose(over -> later(after))
                .thenCompose(done -> written);
    }

    @Override
    public CompletableFuture<Optional<Znode>> read(String path) {
        if (readsToLose == 0) {
            return session.read(path);
        }
        readsToLose--;
        var lost = new ZooKeeperException(Kind.CONNECTION_LOST, ZooKeeperException.NO_STEP, "by the test");
        return later(() -> {}).thenCompose(done -> failedFuture(lost));
    }

    @Override
    public CompletableFuture<List<String>> children(String path) {
        return session.children(path);
    }

    @Override
    public long sessionId() {
        return session.sessionId();
    }

    @Override
    public int sessionTimeoutMillis() {
        return session.sessionTimeoutMillis();
    }

    @Override
    public void watch(String path, Runnable onChange) {
        session.watch(path, onChange);
    }

    @Override
    public CompletableFuture<Void> close() {
        return session.close();
    }

    private void runUntilDone(CompletableFuture<?> future) {
        long deadline = loop.monotonicMillis() + PATIENCE_MILLIS;
        loop.runUntil(() -> future.isDone() || loop.monotonicMillis() > deadline);
        assertThat(future.isDone())
                .as("the future should complete; it has not after %d writes and 20 simulated seconds", writes.size())
                .isTrue();
    }

    private CompletableFuture<Void> later(Runnable action) {
        var done = new CompletableFuture<Void>();
        loop.schedule(1, () -> {
            action.run();
            done.complete(null);
        });
        return done;
    }

    private static final class Deaf implements Listener {
        @Override
        public void onSuspended() {}

        @Override
        public void onReconnected() {}

        @Override
        public void onLost() {}
    }
}
